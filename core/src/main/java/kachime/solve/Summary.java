package kachime.solve;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Group;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Warning;
import kachime.arithmetic.Bounds;
import kachime.model.Result;
import kachime.tree.Report;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** Turns one report's endings into its answers, with their groups and warnings. */
final class Summary {
    /** The width that the numeric method promises, as a share of the mean absolute value. */
    static final double PROMISED = 1e-9;

    private static final int MOST_ROWS_UNASKED = 20_000;

    /** Exploring goes on for the sake of a group only if it has this share of the plays. */
    private static final double LEAST_GROUP = 1e-6;

    private final Report report;
    private final Endings endings;
    private final @Nullable Endings outcomes;
    private final Bounds range;
    private final boolean insisted;
    private final Answer.Kind kind;
    private final Method method;
    private final List<Answer> answers = new ArrayList<>();
    private double looseness;
    private double doubt;

    /**
     * Works out the answers.
     *
     * @param outcomes the endings without slopes that give the distribution, or null to leave it out
     * @param range of a number in the plays that are unexplored
     * @param insisted lists a distribution however long it is
     */
    Summary(Report report, Endings endings, @Nullable Endings outcomes, Bounds range, boolean insisted) {
        this.report = report;
        this.endings = endings;
        this.outcomes = outcomes;
        this.insisted = insisted;
        kind = kind(report);
        this.range = kind == Answer.Kind.PROBABILITY ? new Bounds(0, 1) : range;
        method = endings.arithmetic.isExact() ? Method.EXACT : Method.NUMERIC;
        if (report.value().type() instanceof Type.ListOf && !endings.cells.isEmpty()) {
            int length = length();
            for (int element = 0; element < length; element++) {
                answers.add(overall(report.name() + "." + element, element));
            }
        } else {
            answers.add(overall(report.name(), Slice.NO_ELEMENT));
        }
    }

    static Answer.Kind kind(Report report) {
        Type type = report.value().type() instanceof Type.ListOf list
                ? list.element()
                : report.value().type();
        if (type == Type.YES_NO) {
            return Answer.Kind.PROBABILITY;
        }
        return type instanceof Type.EnumOf ? Answer.Kind.CATEGORY : Answer.Kind.NUMBER;
    }

    List<Answer> answers() {
        return answers;
    }

    /** Returns the widest interval that matters, as a share of what {@link #PROMISED} is a share of. */
    double looseness() {
        return looseness;
    }

    /** Returns how likely the unexplored plays are, in proportion to those that the answer is about. */
    double doubt() {
        return doubt;
    }

    private int length() {
        int length = endings.cells.firstKey().value().parts().size();
        for (Result result : endings.cells.keySet()) {
            int other = result.value().parts().size();
            if (other != length) {
                throw KachimeException.fault(
                        report.place(),
                        "the list of report `" + report.name() + "` has " + Math.min(length, other)
                                + " elements in some plays and " + Math.max(length, other) + " in others",
                        "report a list of one length, or its len() or sum()");
            }
        }
        return length;
    }

    private Answer overall(String name, int element) {
        Slice all = new Slice(endings, element);
        Slice rows = outcomes == null ? null : new Slice(outcomes, element);
        boolean everyPlay = kind == Answer.Kind.PROBABILITY
                && report.given() == null
                && !(report.value().type() instanceof Type.ListOf && element == Slice.NO_ELEMENT);
        Mean mean = new Mean(all, kind != Answer.Kind.CATEGORY, everyPlay);
        doubt = mean.isDefined() ? mean.doubt() : endings.isPartial() ? Double.POSITIVE_INFINITY : 0;
        Answer.Builder answer = answer(name, mean, rows, true);
        if (report.by() != null) {
            answer.groups(groups(name, all, rows, mean.total()));
            if (endings.isPartial()) {
                answer.note("values of `by` that are rarer than the unexplored plays are not listed.");
            }
        }
        if (endings.lost.signum(Endings.NEVER) > 0) {
            answer.warn(Warning.Code.NEVER_ENDS, neverEnds(everyPlay));
        }
        return answer.build();
    }

    private List<Group> groups(String name, Slice all, @Nullable Slice rows, double total) {
        NavigableMap<Value, Slice> rowsOfGroups = rows == null ? null : rows.groups();
        List<Group> groups = new ArrayList<>();
        for (Map.Entry<Value, Slice> group : all.groups().entrySet()) {
            Value label = group.getKey();
            Mean mean = new Mean(group.getValue(), kind != Answer.Kind.CATEGORY, false);
            if (endings.isPartial() && mean.doubt() > 1) {
                continue;
            }
            Slice own = rows == null || rowsOfGroups == null ? null : rowsOfGroups.getOrDefault(label, rows.none());
            List<String> parts = new ArrayList<>();
            boolean several =
                    label instanceof Value.Fields fields && fields.name().isEmpty();
            for (Value part : several ? label.parts() : List.of(label)) {
                parts.add(part.toString());
            }
            Answer answer =
                    answer(name, mean, own, mean.total() >= LEAST_GROUP * total).build();
            groups.add(new Group(label.toString(), parts, answer));
        }
        return groups;
    }

    private Answer.Builder answer(String name, Mean mean, @Nullable Slice rows, boolean matters) {
        Answer.Builder answer = Answer.builder(name, kind, method);
        if (!mean.isDefined()) {
            looseness = Math.max(looseness, doubt);
            boolean noneEnds = report.given() == null;
            return answer.warn(Warning.Code.UNDEFINED, noneEnds ? "no play ends." : "its `given` holds in no play.");
        }
        double width = 0;
        if (kind != Answer.Kind.CATEGORY) {
            Estimate estimate = mean.estimate(range);
            answer.estimate(estimate);
            if (method == Method.NUMERIC && estimate.high() > estimate.low()) {
                width = (estimate.high() - estimate.low()) / mean.size();
            }
        }
        if (kind == Answer.Kind.NUMBER && width <= 1e-4) {
            answer.sd(mean.deviation());
        }
        if (kind != Answer.Kind.PROBABILITY && rows != null) {
            width = Math.max(width, spread(answer, new Spread(rows, mean, endings)));
        }
        if (!(width <= PROMISED)) {
            answer.warn(Warning.Code.WIDE, wide());
        }
        if (matters) {
            looseness = Math.max(looseness, Double.isNaN(width) ? Double.POSITIVE_INFINITY : width);
        }
        return answer;
    }

    private double spread(Answer.Builder answer, Spread spread) {
        if (kind == Answer.Kind.NUMBER) {
            spread.describe(answer);
            if (!insisted && spread.size() > MOST_ROWS_UNASKED) {
                answer.histogram(spread.histogram()).note("--distribution lists its " + spread.size() + " values.");
                return 0;
            }
        }
        return spread.list(answer);
    }

    private String neverEnds(boolean everyPlay) {
        RoundingMode rounding = endings.isPartial() ? RoundingMode.FLOOR : RoundingMode.HALF_EVEN;
        String share = shown(endings.lost.approximate(Endings.NEVER), rounding);
        if (method == Method.EXACT) {
            String fraction = endings.lost.fraction(Endings.NEVER).toString();
            share = fraction.length() <= 24 ? fraction : share;
        }
        return "a play goes on for ever with probability " + (endings.isPartial() ? "at least " : "") + share
                + (everyPlay ? ", and counts as false." : "; the answer is about the plays that end.");
    }

    private String wide() {
        if (endings.isPartial()) {
            return "plays with probability " + shown(endings.lost.approximate(Endings.UNEXPLORED))
                    + " were not followed to their end, so the proved interval is wide.";
        }
        return "the proved interval is wider than a billionth of the value; --method exact may do better.";
    }

    /** Returns a number with the few digits that a sentence needs. */
    static String shown(double number) {
        return shown(number, RoundingMode.HALF_EVEN);
    }

    /** Likewise for a bound, which must be rounded away from the truth. */
    static String shown(double number, RoundingMode rounding) {
        if (number == 0 || !Double.isFinite(number)) {
            return number == 0 ? "below 1e-300" : Double.toString(number);
        }
        BigDecimal digits = new BigDecimal(number, new MathContext(4, rounding)).stripTrailingZeros();
        boolean plain = Math.abs(number) >= 1e-4 && Math.abs(number) < 1e9;
        return plain
                ? digits.toPlainString()
                : digits.toString().replace("E+", "e").replace('E', 'e');
    }
}
