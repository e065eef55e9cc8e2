package kachime.render.chart;

import java.util.List;
import kachime.answer.Estimate;
import kachime.answer.Fraction;
import kachime.answer.Method;
import kachime.render.chart.Spread.Piece;

/** The probability of a value or less, and of a value or more. Each is summed from its own end, to keep rare tails. */
final class Sums {
    /** Longer fractions would not be shown, and are slow to add. */
    private static final int EXACT_BITS = 64;

    private final Spread spread;
    private final Estimate[] below;
    private final Estimate[] above;

    Sums(Spread spread) {
        this.spread = spread;
        List<Piece> pieces = spread.pieces();
        int count = pieces.size();
        below = new Estimate[count + 1];
        above = new Estimate[count + 1];
        below[0] = Estimate.of(Fraction.ZERO);
        above[count] = below[0];
        for (int i = 0; i < count; i++) {
            below[i + 1] = add(below[i], pieces.get(i));
            above[count - i - 1] = add(above[count - i], pieces.get(count - i - 1));
        }
    }

    Estimate atMost(double value) {
        return widened(below[ending(Math.nextUp(value))]);
    }

    Estimate atLeast(double value) {
        return widened(above[ending(value)]);
    }

    /** The greatest end of a piece under a value, or NaN. */
    double lastBelow(double value) {
        int count = ending(value);
        return count == 0 ? Double.NaN : spread.pieces().get(count - 1).to();
    }

    /** The start of the first piece that reaches a value, or NaN. */
    double firstFrom(double value) {
        int count = ending(value);
        return count == spread.pieces().size()
                ? Double.NaN
                : spread.pieces().get(count).from();
    }

    /** How many pieces end under a value. */
    private int ending(double value) {
        int low = 0;
        int high = spread.pieces().size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (spread.pieces().get(middle).to() < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** What is unlisted may lie on either side. */
    private Estimate widened(Estimate sum) {
        return spread.unlisted() == 0
                ? sum
                : Estimate.of(sum.value(), sum.low(), Math.min(1, sum.high() + spread.unlisted()));
    }

    private Estimate add(Estimate sum, Piece piece) {
        Estimate part = piece.probability();
        Fraction before = sum.exact();
        Fraction added = part.exact();
        if (before != null
                && added != null
                && added.denominator().bitLength() <= EXACT_BITS
                && before.denominator().bitLength() <= EXACT_BITS) {
            return Estimate.of(before.add(added));
        }
        double value = Math.min(1, sum.value() + part.value());
        // Confidence intervals do not add up.
        return spread.answer().method() == Method.SIMULATE
                ? Estimate.of(value, value, value)
                : Estimate.of(value, Math.min(1, sum.low() + part.low()), Math.min(1, sum.high() + part.high()));
    }
}
