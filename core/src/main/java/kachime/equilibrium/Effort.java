package kachime.equilibrium;

import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.base.Work;

/** Counts work on fractions, in operations on small ones, and throws a limit when the allowance is spent. */
final class Effort {
    private final Work work;
    private final double allowance;
    private long spent;
    private long reported;

    Effort(double allowance, Work work) {
        this.allowance = allowance;
        this.work = work;
    }

    static KachimeException tooLong() {
        return KachimeException.limit(
                null,
                "the exact equilibrium takes more work than the budget allows",
                "Use --method numeric, which bounds the value by both sides' best replies, or raise --budget.");
    }

    void spend(long operations) {
        spent += operations;
        if (spent > allowance) {
            throw tooLong();
        }
        if (spent - reported > 20_000) {
            reported = spent;
            work.progress("solving exactly", spent, -1);
        }
    }

    /** Returns {@code from - first * second}. */
    Fraction less(Fraction from, Fraction first, Fraction second) {
        if (first.signum() == 0 || second.signum() == 0) {
            return from;
        }
        Fraction product = first.multiply(second);
        long words =
                ((long) product.denominator().bitLength() + from.denominator().bitLength()) / 32;
        // A gcd takes most of the time, and grows with the square of the length.
        spend(1 + 3 * words + words * words / 8);
        return from.subtract(product);
    }
}
