package kachime.best;

import java.util.BitSet;
import kachime.answer.KachimeException;
import kachime.base.Work;
import kachime.model.Model;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which states to bound. That is all of them, unless the goal is a yes/no and the game looks endless. Then it is
 * the likeliest, ever more of them, until what lies beyond no longer matters.
 */
final class Bounding {
    /** The promised width of the bounds. */
    static final double WIDTH = 1e-9;

    private static final double ALLOWANCE = 4e9;

    /** A game that has at most so many states is not endless, however deep it goes. */
    private static final double SURELY_FINITE = 1e12;

    private static final double WORTH_SPREADING = 1e5;

    private static final int FIRST_HORIZON = 1 << 10;
    private static final int LAST_HORIZON = 1 << 20;

    /** Bounds on a part of the game that are further apart than this are no answer. */
    private static final double USEFUL = 1e-3;

    private final Model model;
    private final Goal goal;
    private final Payoffs payoffs;
    private final Budget budget;
    private @Nullable BoundWalk partial;

    private Bounding(Model model, Goal goal, Work work) {
        this.model = model;
        this.goal = goal;
        this.payoffs = new Payoffs(model, goal);
        this.budget = new Budget(model, work, ALLOWANCE, false);
    }

    /** Returns a finished walk; with {@code whole}, one over all states. */
    static BoundWalk solve(Model model, Goal goal, boolean whole, Work work) {
        Bounding bounding = new Bounding(model, goal, work);
        try {
            return bounding.walk(whole || !goal.probability() || !mayBeEndless(model));
        } catch (KachimeException failure) {
            if (!Budget.ranOut(failure)) {
                throw failure;
            }
            BoundWalk partial = bounding.partial;
            if (partial == null || partial.worths.high(0) - partial.worths.low(0) > USEFUL) {
                throw bounding.budget.refusal(model.states());
            }
            return partial;
        }
    }

    /** Returns the same walk over a spread model, or null if the game is too small or its states too scattered for one. */
    static @Nullable BoundWalk solveSpread(Model listed, Goal goal, Work work) {
        Model model = listed.stateBound() < WORTH_SPREADING ? null : listed.spread();
        if (model == null) {
            return null;
        }
        Budget budget = new Budget(model, work, ALLOWANCE, false);
        try {
            BoundWalk walk = new BoundWalk(model, goal, new Payoffs(model, goal), budget, null);
            return walk.runSpread() ? walk : null;
        } catch (KachimeException failure) {
            if (Budget.ranOut(failure) && budget.meter.left() >= 0) {
                return null;
            }
            throw Budget.ranOut(failure) ? budget.refusal(budget.states()) : failure;
        }
    }

    static boolean mayBeEndless(Model model) {
        return model.stateBound() > SURELY_FINITE;
    }

    private BoundWalk walk(boolean whole) {
        BoundWalk walk = whole ? null : tryWhole();
        if (walk == null && !whole) {
            walk = tryLikeliest();
        }
        if (walk == null) {
            budget.release();
            walk = new BoundWalk(model, goal, payoffs, budget, null);
            walk.run();
        }
        return walk;
    }

    private @Nullable BoundWalk tryWhole() {
        BoundWalk walk = new BoundWalk(model, goal, payoffs, budget, null);
        return walk.runWarily() ? walk : null;
    }

    private @Nullable BoundWalk tryLikeliest() {
        Horizon horizon = new Horizon(model, budget);
        double last = Math.min(1 << 28, LAST_HORIZON * budget.work.budget());
        for (int states = FIRST_HORIZON; states <= last; states *= 4) {
            budget.release();
            if (!horizon.widen(states)) {
                return null;
            }
            BoundWalk walk = new BoundWalk(model, goal, payoffs, budget, (BitSet) horizon.within.clone());
            walk.run();
            partial = walk;
            // A tenth leaves room for the reports that follow the strategy.
            if (walk.worths.high(0) - walk.worths.low(0) <= WIDTH / 10 * walk.worths.low(0)) {
                return walk;
            }
        }
        return null;
    }
}
