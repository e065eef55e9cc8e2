package kachime.best;

import java.util.Arrays;
import kachime.solve.linear.Arithmetic;
import kachime.solve.linear.Numbers;
import org.jspecify.annotations.Nullable;

/** A side's options in a game in turns, and what it is sure of at each node with them, whatever the other side does. */
final class Guarantee {
    /** A proof may give away this share of what floating point found. */
    private static final double LOSS = 0x1p-39;

    final int[] options;
    final Numbers values;

    /** False if a proof gave away more than rounding explains. */
    final boolean tight;

    private Guarantee(int[] options, Numbers values, boolean tight) {
        this.options = options;
        this.values = values;
        this.tight = tight;
    }

    /** Returns a double that the side is sure of at a node. */
    double bound(int node, Turn side) {
        return side == Turn.MAX
                ? values.bounds(node).low()
                : values.bounds(node).high();
    }

    /** Solves in fractions. Returns null if a lone side can get as much as it likes. */
    static @Nullable Guarantee exact(Stakes stakes, Turn side, Forever forever, int[] guess, Budget budget) {
        if (side == Turn.MIN && forever == Forever.UNDEFINED) {
            return mirrored(exact(new Mirror(stakes), Turn.MAX, forever, guess, budget));
        }
        Values values = Values.of(stakes, side, Arithmetic.exact(budget.meter));
        Turns turns = new Turns(stakes.arena(), values, forever, guess, budget);
        if (!turns.solve() || (forever == Forever.FORBIDDEN && gambles(values, turns, budget))) {
            return null;
        }
        return new Guarantee(turns.firstListed(side), values.value, true);
    }

    /**
     * Tells whether best options can keep up a fair gamble. The side can then wait until it is ahead by any amount, which
     * is sure to happen (Baier and others, "Stochastic shortest paths and weight-bounded properties", 2018).
     */
    private static boolean gambles(Values values, Turns turns, Budget budget) {
        Arena arena = values.arena;
        EndComponents loops = new EndComponents(arena, turns.bestEdges(), budget);
        for (int node = 0; node < arena.size; node++) {
            for (int edge = arena.start[node]; edge < arena.start[node + 1]; edge++) {
                if (loops.holds(edge) && !values.isLevel(node, edge)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Solves in floating point and proves the result. Returns null if that fails. */
    static @Nullable Guarantee proved(Stakes stakes, Turn side, Forever forever, int[] guess, Budget budget) {
        if (forever == Forever.UNDEFINED && side == Turn.MIN) {
            return mirrored(proved(new Mirror(stakes), Turn.MAX, forever, guess, budget));
        }
        Values values = Values.of(stakes, side, Arithmetic.floating(budget.meter));
        Turns turns = new Turns(stakes.arena(), values, forever, guess, budget);
        if (!turns.solve()) {
            return null;
        }
        Proof proof = new Proof(values, turns, forever, budget);
        int[] first = turns.firstListed(side);
        Guarantee guarantee = judge(first, proof.bounds(side, first), values, forever);
        if ((guarantee != null && guarantee.tight) || Arrays.equals(first, turns.options())) {
            return guarantee;
        }
        // A loss too small to see in one step has added up in a long loop.
        return judge(turns.options(), proof.bounds(side, turns.options()), values, forever);
    }

    private static @Nullable Guarantee judge(int[] options, @Nullable Numbers bounds, Values found, Forever forever) {
        if (bounds == null) {
            return null;
        }
        double scale = Outward.TINY;
        for (int edge = 0; forever != Forever.WORTHLESS && edge < found.arena.edges(); edge++) {
            scale = Math.max(scale, Math.abs(found.payoff.approximate(edge)));
        }
        boolean tight = true;
        for (int node = 0; node < found.arena.size; node++) {
            double value = found.value.approximate(node);
            tight &= Math.abs(bounds.approximate(node) - value) <= LOSS * (Math.abs(value) + scale);
        }
        return new Guarantee(options, bounds, tight);
    }

    private static @Nullable Guarantee mirrored(@Nullable Guarantee guarantee) {
        for (int node = 0; guarantee != null && node < guarantee.options.length; node++) {
            guarantee.values.negate(node);
        }
        return guarantee;
    }
}
