package kachime.engine;

import kachime.answer.Estimate;
import kachime.answer.Fraction;

/** Two doubles that enclose a true value. Each operation rounds outward, and gives the whole line where it must. */
record Bounds(double low, double high) {
    static final Bounds ANYTHING = new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    static Bounds of(double point) {
        return new Bounds(point, point);
    }

    static Bounds of(Fraction exact) {
        double nearest = exact.doubleValue();
        return Double.isFinite(nearest) && Fraction.exactly(nearest).equals(exact) ? of(nearest) : around(nearest);
    }

    static Bounds of(Estimate estimate) {
        Fraction exact = estimate.exact();
        return exact != null ? of(exact) : new Bounds(estimate.low(), estimate.high());
    }

    /** Encloses results that are each off by less than a unit in the last place. */
    static Bounds around(double... results) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (double result : results) {
            if (Double.isNaN(result)) {
                return ANYTHING;
            }
            low = Math.min(low, result);
            high = Math.max(high, result);
        }
        return new Bounds(Math.nextDown(low), Math.nextUp(high));
    }

    boolean isPoint() {
        return low == high;
    }

    boolean isZero() {
        return low == 0 && high == 0;
    }

    boolean holdsZero() {
        return low <= 0 && 0 <= high;
    }

    boolean isFinite() {
        return Double.isFinite(low) && Double.isFinite(high);
    }

    Bounds negated() {
        return new Bounds(0 - high, 0 - low);
    }

    Bounds plus(Bounds other) {
        if (isPoint() && other.isPoint() && isFinite() && other.isFinite()) {
            return of(Fraction.exactly(low).add(Fraction.exactly(other.low)));
        }
        return around(low + other.low, high + other.high);
    }

    Bounds times(Bounds other) {
        if (isPoint() && other.isPoint() && isFinite() && other.isFinite()) {
            return of(Fraction.exactly(low).multiply(Fraction.exactly(other.low)));
        }
        return around(low * other.low, low * other.high, high * other.low, high * other.high);
    }

    Bounds over(Bounds other) {
        if (other.holdsZero()) {
            return ANYTHING;
        }
        return isZero() ? this : around(low / other.low, low / other.high, high / other.low, high / other.high);
    }

    Bounds abs() {
        return low >= 0 ? this : high <= 0 ? negated() : new Bounds(0, Math.max(-low, high));
    }

    Bounds least(Bounds other) {
        return new Bounds(Math.min(low, other.low), Math.min(high, other.high));
    }

    Bounds greatest(Bounds other) {
        return new Bounds(Math.max(low, other.low), Math.max(high, other.high));
    }

    Bounds floor() {
        return new Bounds(Math.floor(low), Math.floor(high));
    }

    Bounds power(Bounds exponent) {
        if (exponent.isPoint() && exponent.low == Math.rint(exponent.low)) {
            Bounds base = exponent.low % 2 == 0 ? abs() : this;
            return exponent.low < 0 && holdsZero()
                    ? ANYTHING
                    : around(StrictMath.pow(base.low, exponent.low), StrictMath.pow(base.high, exponent.low));
        }
        if (low < 0) {
            return ANYTHING;
        }
        return around(
                StrictMath.pow(low, exponent.low),
                StrictMath.pow(low, exponent.high),
                StrictMath.pow(high, exponent.low),
                StrictMath.pow(high, exponent.high));
    }
}
