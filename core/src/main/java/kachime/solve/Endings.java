package kachime.solve;

import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import kachime.answer.Fraction;
import kachime.model.Result;
import kachime.solve.linear.Arithmetic;
import kachime.solve.linear.Numbers;
import org.jspecify.annotations.Nullable;

/** How the plays end, as one report sees them: a cell of sums for each result where its {@code given} holds. */
final class Endings {
    // The sums of a cell, in the order of Channels.of.
    static final int MASS = 0;
    static final int TALLY = 1;
    static final int SQUARE = 2;
    static final int ABSOLUTE = 3;

    // The probabilities in `lost`.
    static final int NEVER = 0;
    static final int UNEXPLORED = 1;

    private static final int BYTES_OF_A_CELL = 200;

    final Arithmetic arithmetic;
    final Numbers[] sums;

    /** Each cell's index in the sums, in ascending order of value. */
    final NavigableMap<Result, Integer> cells = new TreeMap<>(new ByValue());

    /** The probability of the plays that are in no cell because they never end, or were not followed to their end. */
    final Numbers lost;

    /** Values at or below this may be missing from the cells, or have only part of their probability there. */
    @Nullable
    Fraction floor;

    /** Likewise values at or above this. */
    @Nullable
    Fraction ceiling;

    private static final class ByValue implements Comparator<Result> {
        @Override
        public int compare(Result one, Result other) {
            int order = one.value().compareTo(other.value());
            if (order == 0) {
                order = one.slope().compareTo(other.slope());
            }
            return order != 0 || one.group() == null || other.group() == null
                    ? order
                    : one.group().compareTo(other.group());
        }
    }

    Endings(Arithmetic arithmetic, int width, Numbers lost) {
        this.arithmetic = arithmetic;
        this.lost = lost;
        sums = new Numbers[width];
        for (int i = 0; i < width; i++) {
            sums[i] = arithmetic.numbers(0);
        }
    }

    /** Returns the index of a result's cell, which starts at 0. */
    int cell(Result result) {
        arithmetic.meter().charge(20);
        Integer known = cells.putIfAbsent(result, cells.size());
        if (known != null) {
            return known;
        }
        for (Numbers sum : sums) {
            sum.reserve(cells.size());
        }
        return cells.size() - 1;
    }

    /** Tells whether any result depends on a tally. */
    boolean hasSlopes() {
        for (Map.Entry<Result, Integer> cell : cells.entrySet()) {
            if (cell.getKey().slope().signum() != 0) {
                return true;
            }
        }
        return false;
    }

    boolean isPartial() {
        return lost.signum(UNEXPLORED) > 0;
    }

    long bytes() {
        long bytes = (long) BYTES_OF_A_CELL * cells.size();
        for (Numbers sum : sums) {
            bytes += sum.bytes();
        }
        return bytes;
    }
}
