package kachime.best;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import kachime.model.Model;

/**
 * Proved bounds on the value of each state, side by side so that one cache line serves an edge. State numbers may have
 * wide gaps, so memory is taken in small pages, found through leaves and cut from large chunks.
 *
 * <p>A bound is kept as its bits less those of NaN. So fresh memory reads as NaN, which spreads to any sum that uses it.
 * That also lets threads share the bounds without locks: they write the same numbers, and a thread that does not see one
 * yet only works it out again.
 */
final class Worths {
    private static final long NAN = 0x7ff8_0000_0000_0000L;

    // A page has 16 states, a leaf 4096 pages, and a chunk 8192 pages. Page 0 stays empty.
    private static final int PAGE_BITS = 4;
    private static final int LEAF_BITS = Model.RUN_BITS - PAGE_BITS;
    private static final int CHUNK_BITS = 13;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
    private static final int LEAF_MASK = (1 << LEAF_BITS) - 1;
    private static final int CHUNK_MASK = (1 << CHUNK_BITS) - 1;
    private static final int MOST_CHUNKS = 1 << 14;

    /** The first chunk has only so many, so that a small game costs little. */
    private static final int FIRST_PAGES = 1 << 9;

    private static final int[] NO_LEAF = new int[1 << LEAF_BITS];

    private final Budget budget;
    private final int[][] leaves = new int[1 << (Integer.SIZE - 1 - PAGE_BITS - LEAF_BITS)][];
    private final long[][] chunks = new long[MOST_CHUNKS][];
    private int pages;
    private long bytes;

    Worths(Budget budget) {
        this.budget = budget;
        Arrays.fill(leaves, NO_LEAF);
        chunks[0] = new long[FIRST_PAGES << (PAGE_BITS + 1)];
    }

    synchronized long bytes() {
        return bytes;
    }

    /** Counts the states of a spread model that are solved, but for the passing ones, of which any number may be. */
    synchronized long count(Model model) {
        long count = 0;
        for (int leaf = 0; leaf < leaves.length; leaf++) {
            if (leaves[leaf] != NO_LEAF && !model.isPassing(leaf << Model.RUN_BITS)) {
                count += count(leaves[leaf]);
            }
        }
        return count;
    }

    private int count(int[] leaf) {
        int count = 0;
        for (int page : leaf) {
            long[] chunk = chunks[page >>> CHUNK_BITS];
            for (int state = 0; page != 0 && state <= PAGE_MASK; state++) {
                long low = chunk[at(page, state)];
                count += (int) ((low | -low) >>> 63);
            }
        }
        return count;
    }

    private int page(int state) {
        return leaves[state >>> (PAGE_BITS + LEAF_BITS)][state >>> PAGE_BITS & LEAF_MASK];
    }

    private static int at(int page, int state) {
        return ((page & CHUNK_MASK) << PAGE_BITS | (state & PAGE_MASK)) << 1;
    }

    private static double bound(long kept) {
        return Double.longBitsToDouble(kept ^ NAN);
    }

    private synchronized int addPage(int state) {
        int number = state >>> (PAGE_BITS + LEAF_BITS);
        if (leaves[number] == NO_LEAF) {
            take(4L * NO_LEAF.length);
            leaves[number] = new int[NO_LEAF.length];
        }
        if (page(state) == 0) {
            int page = pages + 1 == FIRST_PAGES ? 1 << CHUNK_BITS : pages + 1;
            if ((page & CHUNK_MASK) == 0) {
                take(page >>> CHUNK_BITS == MOST_CHUNKS ? Long.MAX_VALUE / 2 : 16L << (PAGE_BITS + CHUNK_BITS));
                chunks[page >>> CHUNK_BITS] = new long[2 << (PAGE_BITS + CHUNK_BITS)];
                // A thread that sees the page must see its chunk.
                VarHandle.releaseFence();
            }
            pages = page;
            leaves[number][state >>> PAGE_BITS & LEAF_MASK] = page;
        }
        return page(state);
    }

    private void take(long more) {
        budget.hold(more);
        bytes += more;
    }

    double low(int state) {
        int page = page(state);
        return bound(chunks[page >>> CHUNK_BITS][at(page, state)]);
    }

    double high(int state) {
        int page = page(state);
        return bound(chunks[page >>> CHUNK_BITS][at(page, state) + 1]);
    }

    /** Returns the middle of the bounds, or NaN for a state that is not solved. */
    double middle(int state) {
        return low(state) / 2 + high(state) / 2;
    }

    void set(int state, double low, double high) {
        keep(state, Double.doubleToRawLongBits(low) ^ NAN, Double.doubleToRawLongBits(high) ^ NAN);
    }

    private void keep(int state, long low, long high) {
        int page = page(state);
        if (page == 0) {
            page = addPage(state);
        }
        long[] chunk = chunks[page >>> CHUNK_BITS];
        chunk[at(page, state)] = low;
        chunk[at(page, state) + 1] = high;
    }

    /** Returns what {@link Walk#mark} does. */
    int mark(int state) {
        int page = page(state);
        long[] chunk = chunks[page >>> CHUNK_BITS];
        return chunk[at(page, state)] != 0 ? Walk.SOLVED : (int) chunk[at(page, state) + 1] - 1;
    }

    void open(int state, int position) {
        keep(state, 0, position + 1L);
    }

    void forget(int state) {
        keep(state, 0, 0);
    }

    /** Copies the bounds of some states, which are NaN if not solved. Much of the time of a large game is spent here. */
    void gather(int[] states, int from, int count, EdgeBounds into, int to) {
        int lookedUp = -1;
        int page = 0;
        long[] chunk = chunks[0];
        for (int i = 0; i < count; i++) {
            int state = states[from + i];
            if (state >>> PAGE_BITS != lookedUp) {
                lookedUp = state >>> PAGE_BITS;
                page = page(state);
                chunk = chunks[page >>> CHUNK_BITS];
            }
            int at = at(page, state);
            into.set(to + i, bound(chunk[at]), bound(chunk[at + 1]));
        }
    }
}
