"""games/risk.game at 30 against 30, in Icepool. Prints the chance of conquest.

The argument `chain` leaves the battle to Icepool's solver of Markov chains; `recursion` orders its states by hand.
"""

import sys
from functools import cache

from icepool import Die, Vector, d6, map as map_dice


@cache
def losses(attack_dice: int, defence_dice: int) -> Die[Vector[int]]:
    """What one roll costs the attacker and the defender."""
    fought = min(attack_dice, defence_dice)
    attack = d6.pool(attack_dice).highest(fought)
    wins = attack.sort_pair(">", d6.pool(defence_dice).highest(fought)).size()
    return wins.map(lambda won: Vector((fought - won, won)))


def battle(armies: Vector[int]) -> Vector[int] | Die[Vector[int]]:
    attackers, defenders = armies
    if attackers == 0 or defenders == 0:
        return armies
    return armies - losses(min(attackers, 3), min(defenders, 2))


@cache
def conquers(attackers: int, defenders: int) -> Die[bool]:
    if attackers == 0 or defenders == 0:
        return Die([defenders == 0])
    roll = losses(min(attackers, 3), min(defenders, 2))
    return roll.map(lambda lost: conquers(attackers - lost[0], defenders - lost[1]), star=False)


if sys.argv[1] == "chain":
    chance = map_dice(battle, Vector((30, 30)), star=False, repeat="inf").marginals[1].probability(0)
else:
    chance = conquers(30, 30).probability(True)
print("Result:", float(chance))
