package kachime.answer;

import java.io.Serializable;

/**
 * One row of a distribution.
 *
 * @param label the value as the game writes it: a fraction, the shortest decimal of a real, or an enum member
 * @param number the value as a double, or NaN in a category
 */
public record Outcome(String label, double number, Estimate probability) implements Serializable {
    /** An outcome of a number. */
    public static Outcome of(Fraction value, Estimate probability) {
        return new Outcome(value.toString(), value.doubleValue(), probability);
    }

    /** An outcome of a category. */
    public static Outcome of(String member, Estimate probability) {
        return new Outcome(member, Double.NaN, probability);
    }
}
