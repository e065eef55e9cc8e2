package kachime.best;

import kachime.answer.KachimeException;
import kachime.model.Model;
import org.jspecify.annotations.Nullable;

/**
 * The sure way with a component in turns: strategy improvement with a {@link Proof}, and fractions where that fails or
 * gives away too much.
 */
final class Loops {
    /** The work that fractions may take, in all, only to narrow bounds that are already proved. */
    private static final double NARROWING = 1e8;

    final Goal goal;
    final Budget budget;

    private final Budget narrowing;

    Loops(Model model, Goal goal, Budget budget) {
        this.goal = goal;
        this.budget = budget;
        this.narrowing = new Budget(model, budget.work, NARROWING, true);
    }

    /** Returns what a side can make sure of, or null if that is as much as it likes. */
    @Nullable
    Guarantee guarantee(Stakes stakes, Turn side, int[] guess) {
        Guarantee proved = Guarantee.proved(stakes, side, goal.forever(), guess, budget);
        if (proved == null) {
            return Guarantee.exact(stakes, side, goal.forever(), guess, budget);
        }
        if (proved.tight || narrowing.meter.left() <= 0) {
            return proved;
        }
        try {
            return Guarantee.exact(stakes, side, goal.forever(), proved.options, narrowing);
        } catch (KachimeException failure) {
            if (!Budget.ranOut(failure)) {
                throw failure;
            }
            return proved;
        }
    }

    /** Tells whether a side can make the play leave a game in turns, from every node and whatever the other does. */
    static boolean canEnd(Arena arena, Turn side) {
        return Attractor.all(new Attractor(arena, arena.exits()).force(side, new int[arena.size]));
    }

    /** Returns a node from which the other side can keep the play going for ever, or -1. */
    static int stalled(Stakes stakes, Turn side) {
        Arena arena = new Settled(stakes, side, Settled.even(stakes.arena(), side), null).arena();
        boolean[] leaving = new Attractor(arena, arena.exits()).force(side, new int[arena.size]);
        int found = -1;
        for (int node = 0; node < stakes.arena().size; node++) {
            if (!leaving[node] && (found < 0 || stakes.arena().turn[node] != Turn.EVENT)) {
                found = node;
            }
        }
        return found;
    }
}
