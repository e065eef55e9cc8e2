"""The whole distribution of 1000d6, in Icepool. Prints its mean.

The argument `plain` asks for it outright; `doubling` adds 125d6 to itself three times.
"""

import sys

from icepool import d6

if sys.argv[1] == "plain":
    # Icepool adds the dice one by one, with a call for each.
    sys.setrecursionlimit(10_000)
    total = 1000 @ d6
else:
    total = 125 @ d6
    for _ in range(3):
        total = total + total
print("Result:", float(total.mean()))
