package kachime.best;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import kachime.model.Model;

/**
 * Proved bounds on the value of each state, side by side so that one cache line serves an edge. State numbers may have
 * wide gaps, so memory is taken in small pages, found through leaves.
 *
 * <p>A bound that is not known is NaN, which spreads to any sum that uses it. That also lets threads share the bounds
 * without locks: they write the same numbers, and a thread that does not see one yet only works it out again.
 */
final class Worths {
    /** The bits of NaN. The upper bound of an open state has its mark added to them. */
    private static final long NAN = 0x7ff8_0000_0000_0000L;

    // A page has 16 states, and a leaf 4096 pages.
    private static final int PAGE_BITS = 4;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
    private static final int LEAF_MASK = (1 << (Model.RUN_BITS - PAGE_BITS)) - 1;
    private static final int PAGE_BYTES = 16 + (16 << PAGE_BITS);

    /** The budget hears of memory in lots of this size. */
    private static final int LOT_BYTES = 1 << 16;

    private static final double[] NO_PAGE = new double[2 << PAGE_BITS];
    private static final double[][] NO_LEAF = new double[LEAF_MASK + 1][];

    static {
        Arrays.fill(NO_PAGE, Double.NaN);
        Arrays.fill(NO_LEAF, NO_PAGE);
    }

    private final Budget budget;
    private final double[][][] leaves = new double[1 << (Integer.SIZE - 1 - Model.RUN_BITS)][][];
    private long bytes;
    private long unused;

    Worths(Budget budget) {
        this.budget = budget;
        Arrays.fill(leaves, NO_LEAF);
    }

    synchronized long bytes() {
        return bytes;
    }

    /** Counts the states of a spread model that are solved, but for the passing ones, of which any number may be. */
    synchronized long count(Model model) {
        long count = 0;
        for (int leaf = 0; leaf < leaves.length; leaf++) {
            if (leaves[leaf] != NO_LEAF && !model.isPassing(leaf << Model.RUN_BITS)) {
                for (double[] page : leaves[leaf]) {
                    count += page == NO_PAGE ? 0 : count(page);
                }
            }
        }
        return count;
    }

    private static int count(double[] page) {
        int count = 0;
        for (int at = 0; at < page.length; at += 2) {
            // Without its sign, every number's bits are below those of NaN. This takes no branch.
            count += (int) (((Double.doubleToRawLongBits(page[at]) & Long.MAX_VALUE) - NAN) >>> 63);
        }
        return count;
    }

    private double[] page(int state) {
        return leaves[state >>> Model.RUN_BITS][state >>> PAGE_BITS & LEAF_MASK];
    }

    private static int at(int state) {
        return (state & PAGE_MASK) << 1;
    }

    private synchronized double[] addPage(int state) {
        int number = state >>> Model.RUN_BITS;
        if (leaves[number] == NO_LEAF) {
            take(4 * NO_LEAF.length);
            double[][] leaf = NO_LEAF.clone();
            // A thread that sees a leaf or a page must see it filled.
            VarHandle.releaseFence();
            leaves[number] = leaf;
        }
        if (page(state) == NO_PAGE) {
            take(PAGE_BYTES);
            double[] page = NO_PAGE.clone();
            VarHandle.releaseFence();
            leaves[number][state >>> PAGE_BITS & LEAF_MASK] = page;
        }
        return page(state);
    }

    private void take(int more) {
        if (unused < more) {
            budget.hold(LOT_BYTES);
            bytes += LOT_BYTES;
            unused += LOT_BYTES;
        }
        unused -= more;
    }

    double low(int state) {
        return page(state)[at(state)];
    }

    double high(int state) {
        return page(state)[at(state) + 1];
    }

    /** Returns the middle of the bounds, or NaN for a state that is not solved. */
    double middle(int state) {
        return low(state) / 2 + high(state) / 2;
    }

    void set(int state, double low, double high) {
        double[] page = page(state);
        if (page == NO_PAGE) {
            page = addPage(state);
        }
        page[at(state)] = low;
        page[at(state) + 1] = high;
    }

    /** Returns what {@link Walk#mark} does. */
    int mark(int state) {
        double[] page = page(state);
        return Double.isNaN(page[at(state)]) ? (int) Double.doubleToRawLongBits(page[at(state) + 1]) - 1 : Walk.SOLVED;
    }

    void open(int state, int position) {
        set(state, Double.NaN, Double.longBitsToDouble(NAN + position + 1));
    }

    void forget(int state) {
        set(state, Double.NaN, Double.NaN);
    }

    /** Copies the bounds of some states, which are NaN if not solved. */
    void gather(int[] states, int from, int count, EdgeBounds into) {
        for (int i = 0; i < count; i++) {
            int state = states[from + i];
            double[] page = page(state);
            into.set(i, page[at(state)], page[at(state) + 1]);
        }
    }
}
