package kachime.solve.linear;

import java.util.Arrays;

/** A list of ints that serves as a stack too, with no object for each. */
public final class IntList {
    private int[] items = new int[16];
    private int size;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int get(int index) {
        return items[index];
    }

    public void set(int index, int value) {
        items[index] = value;
    }

    public void add(int value) {
        if (size == items.length) {
            items = Arrays.copyOf(items, grown(size, size + 1));
        }
        items[size++] = value;
    }

    public int last() {
        return items[size - 1];
    }

    public int pop() {
        return items[--size];
    }

    /** Drops all but the first {@code length} items. */
    public void truncate(int length) {
        size = length;
    }

    /** Returns the array behind the list, which is good until the next {@link #add}. */
    public int[] array() {
        return items;
    }

    public long bytes() {
        return 4L * items.length;
    }

    /** Returns the next length of a growing array: large ones grow by less, since both copies exist for a moment. */
    public static int grown(int length, int needed) {
        long wanted = length < 1 << 20 ? 2L * length : length + length / 2L;
        return (int) Math.max(needed, Math.min(wanted, Integer.MAX_VALUE - 8));
    }
}
