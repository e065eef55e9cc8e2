package kachime.simulate;

import java.io.Serializable;
import java.math.BigInteger;
import kachime.answer.Fraction;

/**
 * A sum of longs and doubles with no rounding, so that their order cannot matter. It is Neal's small superaccumulator
 * ("Fast exact summation using small and large superaccumulators", 2015), with only the digits that are in use.
 */
final class ExactSum implements Serializable {
    private static final long serialVersionUID = 1;

    private static final long DIGIT = 0xffffffffL;
    private static final int ADDS_BETWEEN_CARRIES = 1 << 28;

    /** Digit i is worth {@code 2 ** (32 * (lowest + i))}. The top one only takes carries. */
    private long[] digits = {};

    private int lowest;
    private int adds;

    /** Adds {@code mantissa * 2 ** exponent}. */
    void add(long mantissa, int exponent) {
        int at = (exponent >> 5) - lowest;
        if (at < 0 || at + 3 >= digits.length) {
            cover(exponent >> 5, (exponent >> 5) + 4);
            at = (exponent >> 5) - lowest;
        }
        long low = (mantissa & DIGIT) << (exponent & 31);
        long high = (mantissa >> 32) << (exponent & 31);
        digits[at] += low & DIGIT;
        digits[at + 1] += (low >>> 32) + (high & DIGIT);
        digits[at + 2] += high >> 32;
        if (++adds == ADDS_BETWEEN_CARRIES) {
            carry();
        }
    }

    /** Adds the square of {@code mantissa * 2 ** exponent}. */
    void addSquare(long mantissa, int exponent) {
        long low = mantissa * mantissa;
        add(low, 2 * exponent);
        add(Math.multiplyHigh(mantissa, mantissa) + (low >>> 63), 2 * exponent + 64);
    }

    void add(ExactSum other) {
        if (other.digits.length == 0) {
            return;
        }
        cover(other.lowest, other.lowest + other.digits.length);
        for (int i = 0; i < other.digits.length; i++) {
            digits[other.lowest - lowest + i] += other.digits[i];
        }
        carry();
    }

    private void cover(int from, int to) {
        if (digits.length == 0) {
            lowest = from;
        }
        int start = Math.min(lowest, from);
        int length = Math.max(lowest + digits.length, to) - start;
        if (length > digits.length) {
            long[] wider = new long[length];
            System.arraycopy(digits, 0, wider, lowest - start, digits.length);
            digits = wider;
            lowest = start;
        }
    }

    private void carry() {
        for (int i = 0; i < digits.length - 1; i++) {
            digits[i + 1] += digits[i] >> 32;
            digits[i] &= DIGIT;
        }
        adds = 0;
    }

    Fraction value() {
        BigInteger sum = BigInteger.ZERO;
        for (int i = digits.length - 1; i >= 0; i--) {
            sum = sum.shiftLeft(32).add(BigInteger.valueOf(digits[i]));
        }
        return lowest >= 0
                ? Fraction.of(sum.shiftLeft(32 * lowest))
                : Fraction.of(sum, BigInteger.ONE.shiftLeft(-32 * lowest));
    }

    /** Returns the whole number m, with a sign, for which a finite double is {@code m * 2 ** exponent(bits)}. */
    static long mantissa(long bits) {
        long fraction = bits & (1L << 52) - 1;
        long size = (bits >>> 52 & 0x7ff) == 0 ? fraction : fraction | 1L << 52;
        return bits < 0 ? -size : size;
    }

    static int exponent(long bits) {
        return Math.max(1, (int) (bits >>> 52) & 0x7ff) - 1075;
    }
}
