package kachime.solve;

import kachime.answer.Estimate;
import kachime.answer.Fraction;
import kachime.arithmetic.Bounds;
import kachime.solve.linear.Arithmetic;
import kachime.solve.linear.Numbers;
import org.jspecify.annotations.Nullable;

/** The probability of a slice's plays, and the mean and the variance of its value among them. */
final class Mean {
    /** Where {@link #numbers} has the probability of the plays that count. */
    static final int TOTAL = 0;

    // Sums over those plays: of the value, of its square, and two that its absolute value lies between.
    private static final int SUM = 1;
    private static final int SQUARES = 2;
    private static final int AT_LEAST = 3;
    private static final int AT_MOST = 4;

    private static final int VALUE = 5;
    private static final int SLOPE = 6;
    private static final int TERM = 7;
    private static final int OTHER = 8;
    private static final int DIVISOR = 9;

    final Numbers numbers;
    private final Arithmetic arithmetic;
    private final Endings endings;
    private @Nullable Fraction least;
    private @Nullable Fraction most;
    private boolean sloped;

    /**
     * Sums a slice.
     *
     * @param valued false sums only the probability
     * @param endless counts the plays that never end too, with a value of 0
     */
    Mean(Slice slice, boolean valued, boolean endless) {
        endings = slice.endings;
        arithmetic = endings.arithmetic;
        numbers = arithmetic.numbers(DIVISOR + 1);
        for (int i = 0; i < slice.size(); i++) {
            numbers.add(TOTAL, endings.sums[Endings.MASS], slice.index(i));
            if (valued) {
                add(slice.value(i).number(), slice.result(i).slope(), slice.index(i));
            }
            arithmetic.meter().poll();
        }
        if (endless && endings.lost.signum(Endings.NEVER) > 0) {
            numbers.add(TOTAL, endings.lost, Endings.NEVER);
            include(Fraction.ZERO);
        }
        // Where every play counts this is 1, which makes each division free.
        if (arithmetic.isExact()) {
            numbers.set(TOTAL, numbers.fraction(TOTAL));
        }
    }

    private void add(Fraction value, Fraction slope, int cell) {
        Numbers[] sums = endings.sums;
        include(value);
        numbers.set(VALUE, value);
        numbers.multiply(TERM, numbers, VALUE, sums[Endings.MASS], cell);
        addAbsolute(AT_MOST, TERM);
        numbers.addProduct(SQUARES, numbers, TERM, numbers, VALUE);
        if (slope.signum() != 0) {
            sloped = true;
            numbers.set(SLOPE, slope);
            numbers.multiply(OTHER, numbers, SLOPE, sums[Endings.TALLY], cell);
            numbers.add(TERM, numbers, OTHER);
            numbers.addProduct(SQUARES, numbers, OTHER, numbers, VALUE);
            numbers.addProduct(SQUARES, numbers, OTHER, numbers, VALUE);
            numbers.multiply(OTHER, numbers, SLOPE, sums[Endings.SQUARE], cell);
            numbers.addProduct(SQUARES, numbers, OTHER, numbers, SLOPE);
            numbers.multiply(
                    OTHER,
                    numbers,
                    SLOPE,
                    sums[sums.length > Endings.ABSOLUTE ? Endings.ABSOLUTE : Endings.TALLY],
                    cell);
            addAbsolute(AT_MOST, OTHER);
        }
        numbers.add(SUM, numbers, TERM);
        addAbsolute(AT_LEAST, TERM);
    }

    private void addAbsolute(int sum, int term) {
        if (!arithmetic.isExact()) {
            numbers.set(DIVISOR, numbers, term);
            numbers.makeAbsolute(DIVISOR);
            numbers.add(sum, numbers, DIVISOR);
        }
    }

    private void include(Fraction value) {
        least = least == null || value.compareTo(least) < 0 ? value : least;
        most = most == null || value.compareTo(most) > 0 ? value : most;
    }

    boolean isDefined() {
        return numbers.signum(TOTAL) > 0;
    }

    /** Returns the probability of the plays that count. */
    double total() {
        return numbers.approximate(TOTAL);
    }

    /** Returns how likely the unexplored plays are, in proportion to those that count. */
    double doubt() {
        numbers.divide(TERM, endings.lost, Endings.UNEXPLORED, numbers, TOTAL);
        return numbers.approximate(TERM);
    }

    /** Returns the mean. The unexplored plays may each count or not, with any value in the range. */
    Estimate estimate(Bounds range) {
        numbers.divide(TERM, numbers, SUM, numbers, TOTAL);
        if (arithmetic.isExact()) {
            return Estimate.of(numbers.fraction(TERM));
        }
        double value = numbers.approximate(TERM);
        if (endings.isPartial()) {
            double low = Double.isInfinite(range.low())
                    ? range.low()
                    : mixedWith(range.low()).low();
            double high = Double.isInfinite(range.high())
                    ? range.high()
                    : mixedWith(range.high()).high();
            return Estimate.of(value, Math.max(low, range.low()), Math.min(high, range.high()));
        }
        Bounds bounds = mixedWith(0);
        if (!sloped && least != null && most != null) {
            bounds = bounds.within(enclose(least).low(), enclose(most).high());
        }
        return Estimate.of(value, bounds.low(), bounds.high());
    }

    private static Bounds enclose(Fraction value) {
        double nearest = value.doubleValue();
        boolean isDouble = Double.isFinite(nearest) && Fraction.exactly(nearest).equals(value);
        return isDouble ? new Bounds(nearest, nearest) : Bounds.around(nearest);
    }

    /** Encloses the mean as it would be if every unexplored play counted, with this value. */
    private Bounds mixedWith(double value) {
        numbers.set(VALUE, value);
        numbers.multiply(TERM, numbers, VALUE, endings.lost, Endings.UNEXPLORED);
        numbers.set(OTHER, numbers, AT_MOST);
        addAbsolute(OTHER, TERM);
        numbers.add(TERM, numbers, SUM);
        numbers.set(DIVISOR, numbers, TOTAL);
        numbers.add(DIVISOR, endings.lost, Endings.UNEXPLORED);
        numbers.divide(TERM, numbers, TERM, numbers, DIVISOR);
        numbers.divide(OTHER, numbers, OTHER, numbers, DIVISOR);
        return numbers.bounds(TERM).widen(numbers.bounds(OTHER), arithmetic.error());
    }

    /** Returns the standard deviation among the plays that were followed to their end. */
    double deviation() {
        numbers.divide(TERM, numbers, SUM, numbers, TOTAL);
        numbers.multiply(TERM, numbers, TERM, numbers, TERM);
        numbers.divide(OTHER, numbers, SQUARES, numbers, TOTAL);
        numbers.subtract(OTHER, numbers, TERM);
        if (!arithmetic.isExact()) {
            // What is left of a difference of equals is noise.
            numbers.divide(TERM, numbers, AT_MOST, numbers, TOTAL);
            numbers.multiply(TERM, numbers, TERM, numbers, TERM);
            numbers.set(VALUE, arithmetic.error());
            numbers.multiply(TERM, numbers, TERM, numbers, VALUE);
            if (numbers.compare(OTHER, numbers, TERM) <= 0) {
                return 0;
            }
        }
        // A variance can be beyond the doubles though its root is not.
        double scale =
                numbers.approximate(OTHER) > 1e300 ? 0x1p-500 : numbers.approximate(OTHER) < 1e-300 ? 0x1p500 : 1;
        numbers.set(VALUE, scale * scale);
        numbers.multiply(OTHER, numbers, OTHER, numbers, VALUE);
        return Math.sqrt(numbers.approximate(OTHER)) / scale;
    }

    /** Returns about the mean absolute value, which the promised width is a share of. */
    double size() {
        numbers.divide(TERM, numbers, AT_LEAST, numbers, TOTAL);
        double size = numbers.approximate(TERM);
        if (sloped) {
            // A tally may cancel within a cell, where only its moments are known.
            numbers.divide(TERM, numbers, AT_MOST, numbers, TOTAL);
            double gross = numbers.approximate(TERM);
            size = Math.max(size, Math.min(gross, deviation()) / 16);
        }
        return size;
    }
}
