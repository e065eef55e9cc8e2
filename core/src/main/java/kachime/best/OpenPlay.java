package kachime.best;

import java.util.Objects;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Warning;
import kachime.base.Work;
import kachime.model.Model;
import kachime.model.Strategy;
import kachime.model.Successors;
import org.jspecify.annotations.Nullable;

/** Best play where every choice sees all that has happened. It bounds the game once, and tries fractions on demand. */
final class OpenPlay {
    /** The work that fractions may take unasked, which is well under a second. */
    private static final double EXACT_ALLOWANCE = 6e7;

    /** A game with more states gets a tenth of that: it is exact only if best play keeps to a small part of it. */
    private static final int LARGE = 400_000;

    /** How much more they may take when nothing else will do. */
    private static final double INSISTING = 100;

    private final Model model;
    private final Goal goal;
    private final boolean rounded;
    private final boolean spreads;
    private final Work work;
    private @Nullable BoundWalk bounds;
    private @Nullable Fraction value;
    private @Nullable Strategy optimal;
    private boolean tried;
    private long states;

    /** {@code rounded} says that the game computes with reals, so that fractions would prove nothing more. */
    OpenPlay(Model model, Goal goal, boolean rounded, boolean spreads, Work work) {
        this.spreads = spreads;
        this.model = model;
        this.goal = goal;
        this.rounded = rounded;
        this.work = work;
    }

    Answer answer(@Nullable Method method) {
        if (method == Method.EXACT && value == null && (bounds == null || !bounds.isWhole())) {
            bounds = solve(true);
        }
        if (isUnbounded()) {
            return unbounded(method == Method.NUMERIC || rounded ? Method.NUMERIC : Method.EXACT);
        }
        if (method == Method.EXACT && value == null) {
            proveExactly(EXACT_ALLOWANCE * INSISTING);
        }
        if (method == Method.EXACT || (method != Method.NUMERIC && isExact())) {
            return builder(Method.EXACT).estimate(Estimate.of(exactValue())).build();
        }
        return numeric();
    }

    Strategy strategy() {
        return isExact() && optimal != null ? optimal : bounds().decisions;
    }

    boolean isExact() {
        if (!tried && value == null && !rounded && bounds().isWhole() && !isUnbounded()) {
            try {
                proveExactly(states() > LARGE * work.budget() ? EXACT_ALLOWANCE / 10 : EXACT_ALLOWANCE);
            } catch (KachimeException failure) {
                if (failure.kind() != KachimeException.Kind.LIMIT) {
                    throw failure;
                }
            }
            tried = true;
        }
        return value != null || (!rounded && isUnbounded());
    }

    boolean isUnbounded() {
        return bounds().worths.low(0) == Double.POSITIVE_INFINITY;
    }

    boolean mayNeverEnd() {
        return goal.probability() && bounds().mayNeverEnd();
    }

    long states() {
        return Math.max(states, model.states());
    }

    boolean covers(int state) {
        return bounds().covers(state);
    }

    double worth(Successors successors, int edge) {
        BoundWalk walk = bounds();
        if (!walk.covers(successors.next[edge])) {
            return Double.NaN;
        }
        double worth = walk.worths.middle(successors.next[edge]) + walk.payoffs.nearestGain(successors, edge);
        if (worth == Double.NEGATIVE_INFINITY) {
            return Double.NaN;
        }
        return goal.negated() ? 0.0 - worth : worth;
    }

    private BoundWalk bounds() {
        if (bounds == null) {
            bounds = solve(false);
        }
        return bounds;
    }

    private BoundWalk solve(boolean whole) {
        BoundWalk walk = spreads ? Bounding.solveSpread(model, goal, work) : null;
        states = walk == null ? 0 : walk.worths.count(walk.model);
        if (walk == null) {
            walk = Bounding.solve(model, goal, whole, work);
        }
        if (walk.worths.high(0) == Double.NEGATIVE_INFINITY) {
            throw Faults.cannotEnd(goal);
        }
        return walk;
    }

    private void proveExactly(double allowance) {
        Budget budget = new Budget(bounds().model, work, allowance, true);
        try {
            ExactWalk walk = new ExactWalk(bounds(), budget);
            walk.run();
            value = goal.negated() ? walk.value().negate() : walk.value();
            optimal = walk.decisions;
        } catch (KachimeException failure) {
            throw Budget.ranOut(failure) ? budget.refusal(states()) : failure;
        }
    }

    private Fraction exactValue() {
        return Objects.requireNonNull(value);
    }

    private Answer numeric() {
        BoundWalk walk = bounds();
        double low = goal.negated() ? 0.0 - walk.worths.high(0) : walk.worths.low(0);
        double high = goal.negated() ? 0.0 - walk.worths.low(0) : walk.worths.high(0);
        double scale = Math.min(Math.abs(low), Math.abs(high));
        if (goal.twoSides()) {
            scale = Math.max(scale, goal.probability() ? 1 : walk.payoffs.range());
        }
        Answer.Builder builder = builder(Method.NUMERIC).estimate(Estimate.between(low, high));
        if (high - low <= Bounding.WIDTH * scale) {
            return builder.build();
        }
        if (isExact()) {
            return builder.estimate(Estimate.between(Outward.down(exactValue()), Outward.up(exactValue())))
                    .build();
        }
        return builder.warn(Warning.Code.WIDE, whyWide(walk)).build();
    }

    private static String whyWide(BoundWalk walk) {
        if (!walk.isWhole()) {
            return "the game has no end of states, and the bounds allow for any outcome beyond those that were solved. "
                    + "A larger --budget narrows them.";
        }
        if (walk.decisions.hasMixes() && walk.hasCycles()) {
            return "the equilibrium was only approached. The bounds are what each side's best reply gets against it."
                    + (walk.goal.probability()
                            ? ""
                            : " If each side would rather wait for the other to end the play, there is no one value.");
        }
        return "the bounds are proved, but rounding leaves them far apart for a value of this size.";
    }

    private Answer unbounded(Method method) {
        double infinity = goal.negated() ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        return builder(method)
                .estimate(new Estimate(infinity, null, infinity, infinity))
                .warn(
                        Warning.Code.UNBOUNDED,
                        "there is no best play: by going on for long enough, the mean of " + goal.name()
                                + " can be made as " + (goal.negated() ? "low" : "high") + " as one likes.")
                .build();
    }

    private Answer.Builder builder(Method method) {
        return Answer.builder(goal.name(), goal.probability() ? Answer.Kind.PROBABILITY : Answer.Kind.NUMBER, method);
    }
}
