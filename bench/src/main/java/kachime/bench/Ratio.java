package kachime.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;

/**
 * One row of the table: a figure of one side over the same figure of another.
 *
 * @param scale multiplies the quotient, where the sides do different amounts of work
 * @param target an upper bound for time and memory, a lower one for speed; NaN for none
 */
record Ratio(Figure figure, Side ours, Side theirs, double scale, double target) {
    static final String HEADER =
            "| Contest | Side | Time | Peak memory | Against | Time | Peak memory | Ratio | Target |\n"
                    + "|---|---|--:|--:|---|--:|--:|---|---|";

    /** What is compared. */
    enum Figure {
        TIME,
        SPEED,
        MEMORY
    }

    static Ratio time(Side ours, Side theirs, double atMost) {
        return new Ratio(Figure.TIME, ours, theirs, 1, atMost);
    }

    static Ratio speed(Side ours, Side theirs, double atLeast) {
        return new Ratio(Figure.SPEED, ours, theirs, 1, atLeast);
    }

    static Ratio memory(Side ours, Side theirs, double atMost) {
        return new Ratio(Figure.MEMORY, ours, theirs, 1, atMost);
    }

    Ratio times(double factor) {
        return new Ratio(figure, ours, theirs, factor, target);
    }

    String row(String contest, Map<Side, Sample> medians) {
        Sample our = medians.getOrDefault(ours, Sample.FAILED);
        Sample their = medians.getOrDefault(theirs, Sample.FAILED);
        return "| "
                + String.join(" | ", contest, ours.name(), cells(our), theirs.name(), cells(their), verdict(our, their))
                + " |";
    }

    private String verdict(Sample our, Sample their) {
        double ratio = scale
                * switch (figure) {
                    case TIME -> our.seconds() / their.seconds();
                    case SPEED -> their.seconds() / our.seconds();
                    case MEMORY -> our.megabytes() / their.megabytes();
                };
        if (Double.isNaN(ratio) || our.cutOff()) {
            return "none | not measured";
        }
        boolean speed = figure == Figure.SPEED;
        String name = speed ? "speed " : figure == Figure.TIME ? "time " : "memory ";
        String measured = name + (their.cutOff() ? (speed ? "> " : "< ") : "") + digits(ratio) + " | ";
        if (Double.isNaN(target)) {
            return measured;
        }
        boolean met = speed ? ratio >= target : ratio <= target;
        return measured
                + (speed ? "≥ " : "≤ ")
                + digits(target)
                + (met ? ", met" : their.cutOff() ? ", not shown" : ", **missed**");
    }

    private static String cells(Sample sample) {
        if (sample.failed()) {
            return "failed | ";
        }
        String bound = sample.cutOff() ? "> " : "";
        String memory = Double.isNaN(sample.megabytes()) ? "" : bound + Math.round(sample.megabytes()) + " MB";
        return bound + digits(sample.seconds()) + " s | " + memory;
    }

    private static String digits(double value) {
        return new BigDecimal(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
