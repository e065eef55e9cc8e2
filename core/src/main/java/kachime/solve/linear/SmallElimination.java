package kachime.solve.linear;

/**
 * {@link Elimination} for the few states that most cycles have, of which one game may have millions. The weights are a
 * square table, and a bit for each says whether it is in use. The last state goes first.
 */
final class SmallElimination {
    static final int MOST_STATES = 8;

    // The numbers after the table. A state's exit, and then the reciprocal of its pivot, is on the diagonal.
    private static final int ONE = MOST_STATES * MOST_STATES;
    private static final int SHARE = ONE + 1;
    private static final int PIVOT = ONE + 2;

    private final Numbers table;
    private long used;
    private int size;

    SmallElimination(Arithmetic arithmetic) {
        table = arithmetic.numbers(PIVOT + 1);
        table.set(ONE, 1L);
    }

    private static int at(int source, int target) {
        return source * MOST_STATES + target;
    }

    private boolean has(int entry) {
        return (used >>> entry & 1) != 0;
    }

    /** Eliminates a system. A state that cannot leave it is an {@link ArithmeticException}. */
    void load(int states, Edges edges) {
        size = states;
        used = 0;
        for (int edge = 0; edge < edges.count(); edge++) {
            int source = edges.source(edge);
            int target = edges.target(edge);
            if (target != source) {
                int entry = at(source, target < 0 ? source : target);
                if (has(entry)) {
                    table.add(entry, edges.weights(), edge);
                } else {
                    table.set(entry, edges.weights(), edge);
                    used |= 1L << entry;
                }
            }
        }
        for (int pivot = size - 1; pivot >= 0; pivot--) {
            eliminate(pivot);
        }
    }

    private void eliminate(int pivot) {
        int exit = at(pivot, pivot);
        if (has(exit)) {
            table.set(PIVOT, table, exit);
        } else {
            table.clear(PIVOT);
        }
        for (int target = 0; target < pivot; target++) {
            if (has(at(pivot, target))) {
                table.add(PIVOT, table, at(pivot, target));
            }
        }
        table.divide(PIVOT, table, ONE, table, PIVOT);
        table.tidy(PIVOT);
        for (int source = 0; source < pivot; source++) {
            if (has(at(source, pivot))) {
                sendOn(source, pivot);
            }
        }
        table.set(exit, table, PIVOT);
    }

    private void sendOn(int source, int pivot) {
        table.multiply(SHARE, table, at(source, pivot), table, PIVOT);
        table.tidy(SHARE);
        for (int target = 0; target <= pivot; target++) {
            if (target != source && has(at(pivot, target))) {
                int entry = at(source, target == pivot ? source : target);
                if (!has(entry)) {
                    table.clear(entry);
                    used |= 1L << entry;
                }
                table.addProduct(entry, table, SHARE, table, at(pivot, target));
            }
        }
    }

    /** Solves in place: for visits if {@code forward}, and otherwise for values. */
    void solve(Numbers vector, boolean forward) {
        for (int state = size - 1; state > 0; state--) {
            if (vector.signum(state) != 0) {
                table.multiply(SHARE, vector, state, table, at(state, state));
                for (int other = 0; other < state; other++) {
                    int entry = forward ? at(state, other) : at(other, state);
                    if (has(entry)) {
                        vector.addProduct(other, table, SHARE, table, entry);
                    }
                }
            }
        }
        for (int state = 0; state < size; state++) {
            for (int other = 0; other < state; other++) {
                int entry = forward ? at(other, state) : at(state, other);
                if (has(entry)) {
                    vector.addProduct(state, vector, other, table, entry);
                }
            }
            vector.multiply(state, vector, state, table, at(state, state));
            vector.tidy(state);
        }
    }
}
