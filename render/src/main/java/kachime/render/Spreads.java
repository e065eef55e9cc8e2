package kachime.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import kachime.answer.Answer;
import kachime.answer.Method;
import org.jspecify.annotations.Nullable;

/** How far a number's values lie apart, as a line of its own or as a row of a table. */
final class Spreads {
    private Spreads() {}

    /** Adds the columns that {@link #cells} fills. */
    static TableBuilder titled(TableBuilder table) {
        return table.right("sd").right("min").right("median").right("mode").right("max");
    }

    static List<String> cells(Answer answer) {
        List<String> cells = new ArrayList<>();
        for (Double fact : Arrays.asList(answer.sd(), answer.min(), answer.median(), answer.mode(), answer.max())) {
            cells.add(fact == null ? "" : Digits.significant(fact, 4));
        }
        return cells;
    }

    static String sentence(Answer answer) {
        StringJoiner text = new StringJoiner(", ");
        addFact(text, "sd", answer.sd(), answer.method() == Method.SIMULATE ? 3 : 6, null);
        addFact(text, "min", answer.min(), 6, answer.minTrial());
        addFact(text, "median", answer.median(), 6, null);
        addFact(text, "mode", answer.mode(), 6, null);
        addFact(text, "max", answer.max(), 6, answer.maxTrial());
        Double low = answer.quantiles().get(5);
        Double high = answer.quantiles().get(95);
        if (low != null && high != null) {
            text.add("middle 90% from " + Digits.significant(low, 6) + " to " + Digits.significant(high, 6));
        }
        return text.toString();
    }

    private static void addFact(
            StringJoiner text, String name, @Nullable Double value, int digits, @Nullable Long trial) {
        if (value != null) {
            text.add(name + " " + Digits.significant(value, digits) + (trial == null ? "" : " (trial " + trial + ")"));
        }
    }
}
