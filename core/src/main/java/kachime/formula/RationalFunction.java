package kachime.formula;

import cc.redberry.rings.Rational;
import cc.redberry.rings.Rings;
import cc.redberry.rings.bigint.BigInteger;
import cc.redberry.rings.poly.univar.UnivariateFactorization;
import cc.redberry.rings.poly.univar.UnivariatePolynomial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import kachime.answer.Fraction;

/** A ratio of polynomials in the param, in lowest terms. All use of the Rings library is here. */
record RationalFunction(Rational<UnivariatePolynomial<BigInteger>> ratio) {
    static final RationalFunction ZERO = of(Fraction.ZERO);
    static final RationalFunction ONE = of(Fraction.ONE);
    static final RationalFunction PARAM =
            new RationalFunction(new Rational<>(Rings.UnivariateRingZ, UnivariatePolynomial.create(0, 1)));

    static RationalFunction of(Fraction value) {
        return new RationalFunction(
                new Rational<>(Rings.UnivariateRingZ, constant(value.numerator()), constant(value.denominator())));
    }

    /** Returns the roots that are fractions, each as often as it divides. Coefficients come from the constant up. */
    static List<Fraction> roots(List<Fraction> coefficients) {
        RationalFunction polynomial = ZERO;
        for (int degree = coefficients.size() - 1; degree >= 0; degree--) {
            polynomial = polynomial.times(PARAM).plus(of(coefficients.get(degree)));
        }
        var factors = UnivariateFactorization.FactorInZ(polynomial.ratio.numerator());
        List<Fraction> roots = new ArrayList<>();
        for (int i = 0; i < factors.size(); i++) {
            UnivariatePolynomial<BigInteger> factor = factors.get(i);
            if (factor.degree() == 1) {
                Fraction root =
                        fraction(factor.get(0)).divide(fraction(factor.get(1))).negate();
                roots.addAll(Collections.nCopies(factors.getExponent(i), root));
            }
        }
        return roots;
    }

    RationalFunction plus(RationalFunction other) {
        return isZero() ? other : other.isZero() ? this : new RationalFunction(ratio.add(other.ratio));
    }

    RationalFunction minus(RationalFunction other) {
        return plus(new RationalFunction(other.ratio.negate()));
    }

    RationalFunction times(RationalFunction other) {
        return isZero() || other.isZero() ? ZERO : new RationalFunction(ratio.multiply(other.ratio));
    }

    RationalFunction over(RationalFunction other) {
        if (other.isZero()) {
            throw new NoProof("it divides by something that is always 0");
        }
        return times(new RationalFunction(other.ratio.reciprocal()));
    }

    RationalFunction power(int exponent) {
        return exponent < 0
                ? ONE.over(power(-exponent))
                : exponent == 0 ? ONE : new RationalFunction(ratio.pow(exponent));
    }

    boolean isZero() {
        return ratio.isZero();
    }

    int degree() {
        return Math.max(ratio.numerator().degree(), ratio.denominator().degree());
    }

    ClosedForm closedForm() {
        return ClosedForm.of(terms(ratio.numerator()), terms(ratio.denominator()));
    }

    private static List<Term> terms(UnivariatePolynomial<BigInteger> polynomial) {
        List<Term> terms = new ArrayList<>();
        for (int degree = 0; degree <= polynomial.degree(); degree++) {
            terms.add(Term.power(degree).times(fraction(polynomial.get(degree))));
        }
        return terms;
    }

    private static UnivariatePolynomial<BigInteger> constant(java.math.BigInteger value) {
        return UnivariatePolynomial.constant(Rings.Z, new BigInteger(value.toByteArray()));
    }

    private static Fraction fraction(BigInteger value) {
        return Fraction.of(new java.math.BigInteger(value.toByteArray()));
    }
}
