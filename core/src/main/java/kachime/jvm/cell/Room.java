package kachime.jvm.cell;

import kachime.answer.KachimeException;
import kachime.base.Limits;

/** The memory that the cells of one thread may fill. They never give any back. */
public final class Room {
    private final long bytes;
    private long used;

    public Room(long bytes) {
        this.bytes = bytes;
    }

    /** Counts memory before it is allocated. */
    void take(long more) {
        used += more;
        if (used > bytes) {
            used -= more;
            throw KachimeException.limit(
                    null,
                    "the game's lists and numbers need more than " + (bytes >> 20) + " MB of memory",
                    "keep counts in place of long lists, or make the lists shorter");
        }
    }

    /** Returns a power of two that holds so many elements, once they are known to be allowed. */
    int capacity(long elements, int present, int bytesEach) {
        Checks.require(elements <= Limits.LIST_LENGTH);
        int capacity = Integer.highestOneBit((int) elements - 1) << 1;
        take((long) (capacity - present) * bytesEach);
        return capacity;
    }

    public long used() {
        return used;
    }
}
