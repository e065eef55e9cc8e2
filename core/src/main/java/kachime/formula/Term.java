package kachime.formula;

import kachime.answer.Fraction;

/** {@code coefficient * x ** degree * base ** (x // step)}. Unless the base is 1, x must be whole. */
record Term(Fraction coefficient, int degree, Fraction base, int step) {
    static Term power(int degree) {
        return new Term(Fraction.ONE, degree, Fraction.ONE, 1);
    }

    Term times(Fraction factor) {
        return new Term(coefficient.multiply(factor), degree, base, step);
    }

    Term overPowerOf(Fraction divisor) {
        return new Term(coefficient, degree, base.divide(divisor), step);
    }

    boolean isExponential() {
        return !base.equals(Fraction.ONE);
    }

    int exponent(Fraction x) {
        return isExponential() ? Math.toIntExact(Math.floorDiv(x.longValueExact(), step)) : 0;
    }

    Fraction at(Fraction x) {
        return coefficient.multiply(x.pow(degree)).multiply(base.pow(exponent(x)));
    }
}
