package kachime.render.chart;

import java.util.ArrayList;
import java.util.List;
import kachime.answer.KachimeException;
import kachime.answer.Sweep;

/** Says why a chart does not fit the answers, and which would. */
final class Misfit {
    private Misfit() {}

    static KachimeException of(Sweep sweep, ChartKind kind) {
        List<String> fitting = new ArrayList<>();
        for (String other : Charts.KINDS) {
            if (!Charts.fitting(sweep, ChartKind.of(other), Language.ENGLISH).isEmpty()) {
                fitting.add("--chart " + other);
            }
        }
        String instead = fitting.isEmpty() ? "" : " These answers fit " + String.join(" or ", fitting) + ".";
        String message = kind == ChartKind.AUTO ? "no chart fits these answers" : "--chart " + kind + " does not fit";
        return KachimeException.wrongCall(null, message, need(sweep, kind) + instead);
    }

    private static String need(Sweep sweep, ChartKind kind) {
        return switch (kind) {
            case AUTO, BARS ->
                sweep.swept().size() > 1
                        ? "A chart shows two swept params, or one and at most " + Comparison.MOST_SERIES
                                + " settings of the others. Sweep fewer values, or write a table."
                        : "No report has a value to draw.";
            case CUMULATIVE, AT_LEAST ->
                "It needs the distribution of a number (add --distribution), at no more than " + Comparison.MOST_SERIES
                        + " points of a sweep.";
            case LINES ->
                "It needs a swept param, as in --set n=1..20, or a report with `by`; a second one makes a"
                        + " line for each of at most " + Comparison.MOST_SERIES + " values.";
            case GRID ->
                "It needs two swept params, as in --set n=1..20 --set p=0..1:0.1, or a report with" + " `by [a, b]`.";
            case PATHS -> "It needs a `track` statement that the game reaches, such as `track money by round`.";
        };
    }
}
