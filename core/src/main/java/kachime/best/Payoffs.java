package kachime.best;

import java.util.Objects;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.model.Model;
import kachime.model.Result;
import kachime.model.Successors;

/**
 * What ends and edges add to the goal, with the sign in which it is solved. An edge adds its gain of the tally times
 * the report's slope, which is known from the first end on; no state has a value before that.
 */
final class Payoffs {
    /** Sums of many such numbers still fit a double. */
    private static final double LARGEST = 1e280;

    private final Goal goal;
    private final int tally;
    private Fraction slope = Fraction.ZERO;
    private double lowSlope;
    private double highSlope;
    private double leastEnd = Double.POSITIVE_INFINITY;
    private double mostEnd = Double.NEGATIVE_INFINITY;
    private double largestGain;

    Payoffs(Model model, Goal goal) {
        this.goal = goal;
        this.tally = model.tallyOf(0);
    }

    boolean hasGains() {
        return tally >= 0;
    }

    synchronized boolean hasEnd() {
        return leastEnd <= mostEnd;
    }

    synchronized Fraction end(Model model, int state) {
        Result result = Objects.requireNonNull(model.result(state, 0), "a goal has no given");
        if (hasGains() && slope.signum() == 0) {
            slope = goal.negated() ? result.slope().negate() : result.slope();
            lowSlope = checked(Outward.down(slope));
            highSlope = Outward.up(slope);
        }
        Fraction value = result.value().number();
        double nearest = checked(value.doubleValue());
        leastEnd = Math.min(leastEnd, nearest);
        mostEnd = Math.max(mostEnd, nearest);
        return goal.negated() ? value.negate() : value;
    }

    Fraction gain(Successors successors, int edge) {
        return hasGains() ? successors.exactGain(edge, tally).multiply(slope) : Fraction.ZERO;
    }

    /** Returns about what an edge adds. */
    double nearestGain(Successors successors, int edge) {
        return hasGains() ? successors.gain(edge, tally) * slope.doubleValue() : 0;
    }

    /** Encloses what each edge adds to the tally. */
    void enclose(Successors successors, double[] low, double[] high, int from) {
        for (int edge = 0; edge < successors.count; edge++) {
            double nearest = checked(successors.gain(edge, tally));
            boolean exact = successors.fractionGains == null && Math.abs(nearest) < 0x1p53;
            low[from + edge] = exact ? nearest : Outward.down(successors.exactGain(edge, tally));
            high[from + edge] = exact ? nearest : Outward.up(successors.exactGain(edge, tally));
            if (Math.abs(nearest) > largestGain) {
                meetGain(Math.abs(nearest));
            }
        }
    }

    private synchronized void meetGain(double size) {
        largestGain = Math.max(largestGain, size);
    }

    /** Returns a lower bound on what an edge adds to the goal, from the bounds on what it adds to the tally. */
    double low(double lowGain, double highGain) {
        double gain = lowSlope < 0 ? highGain : lowGain;
        return checked(Outward.productDown(gain, gain < 0 ? highSlope : lowSlope));
    }

    double high(double lowGain, double highGain) {
        double gain = lowSlope < 0 ? lowGain : highGain;
        return checked(Outward.productUp(gain, gain < 0 ? lowSlope : highSlope));
    }

    /** Returns about the goal's range: that of its ends, or what one edge can add if that is more. */
    synchronized double range() {
        return Math.max(mostEnd - leastEnd, largestGain * Math.abs(highSlope));
    }

    private double checked(double number) {
        if (!(Math.abs(number) <= LARGEST)) {
            throw KachimeException.limit(
                    goal.place(),
                    "best play needs the values of " + goal.name() + " to stay below 1e280",
                    "Scale the report down, or cap it.");
        }
        return number;
    }
}
