package kachime.solve.linear;

import java.util.Arrays;

/** A binary heap of items with whole-number ranks, each pair packed in a long. The lowest rank comes first. */
public final class LongHeap {
    private long[] keys = new long[16];
    private int size;

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        size = 0;
    }

    /** Adds an item that is not negative. Of equal ranks, the lowest item comes first. */
    public void add(int rank, int item) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, IntList.grown(size, size + 1));
        }
        long key = ((long) rank << 32) | item;
        int at = size++;
        while (at > 0 && keys[(at - 1) >> 1] > key) {
            keys[at] = keys[(at - 1) >> 1];
            at = (at - 1) >> 1;
        }
        keys[at] = key;
    }

    public int firstRank() {
        return (int) (keys[0] >> 32);
    }

    /** Removes the first item and returns it. */
    public int pop() {
        int item = (int) keys[0];
        long key = keys[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            int least = child + 1 < size && keys[child + 1] < keys[child] ? child + 1 : child;
            if (keys[least] >= key) {
                break;
            }
            keys[at] = keys[least];
            at = least;
        }
        keys[at] = key;
        return item;
    }

    public long bytes() {
        return 8L * keys.length;
    }
}
