package kachime.tree;

import java.util.List;
import kachime.answer.Place;

/**
 * A report made of other reports' answers. {@code value} holds only constants, {@link Node.Apply} and reads of the
 * means' variables, which are FRACTION, or REAL where the report is.
 */
public record Figure(String name, Node value, List<Mean> means, Place place) {
    /** {@code mean(report)}. */
    public record Mean(Variable variable, Report report) {}
}
