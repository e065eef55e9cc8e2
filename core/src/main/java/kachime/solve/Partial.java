package kachime.solve;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Warning;
import kachime.arithmetic.Bounds;
import kachime.model.Model;
import kachime.tree.Report;
import org.jspecify.annotations.Nullable;

/** One report's answer from the likeliest states, round after round, and whether it is worth giving. */
final class Partial {
    private static final double WANTED = Summary.PROMISED / 100;

    /** An interval that is looser than this says less than a simulation would. */
    private static final double USEFUL = 1e-4;

    /** A mean without a bound is watched until so little is unexplored, to see whether it settles. */
    private static final double WATCHED_UNTIL = 1e-30;

    private static final int TELLING_ROUNDS = 3;

    final int index;
    final Report report;

    /** Whether the unexplored plays can move the answer only so far, so that exploring on makes it tight. */
    final boolean bounded;

    private final Likeliest likeliest;
    private final Bounds range;

    private final boolean mayBeEndless;
    private final boolean insisted;
    private @Nullable Summary summary;

    /** Each round's proved bound on a mean that has one on one side only, with the sign that makes it grow. */
    private final List<Double> growth = new ArrayList<>();

    Partial(Model model, int index, Likeliest likeliest, boolean insisted) {
        this.index = index;
        this.likeliest = likeliest;
        this.insisted = insisted;
        report = model.reports().get(index);
        range = model.range(index);
        bounded = Summary.kind(report) != Answer.Kind.NUMBER || Double.isFinite(range.magnitude());
        mayBeEndless = Double.isInfinite(model.stateBound());
    }

    /** Hears of a round. */
    void update(Endings endings) {
        summary = new Summary(report, endings, endings.hasSlopes() ? null : endings, range, insisted);
        if (!bounded && summary.answers().size() == 1) {
            Answer answer = summary.answers().get(0);
            growth.add(Double.isFinite(range.low()) ? answer.low() : -answer.high());
        }
    }

    /** Returns the factor by which the unexplored probability should still shrink; at most 1 if it need not. */
    double wish() {
        if (summary == null) {
            return Double.POSITIVE_INFINITY;
        }
        return bounded ? Math.min(summary.looseness(), 1) / WANTED : likeliest.unexplored(0) / WATCHED_UNTIL;
    }

    /** Tells whether the answer keeps the promise of the numeric method. */
    boolean isPrecise() {
        return summary != null && summary.looseness() <= Summary.PROMISED;
    }

    /**
     * Returns the answers, or null if they are not worth giving.
     *
     * @param lastResort whether no other method is left to try
     */
    @Nullable
    List<Answer> answers(boolean lastResort) {
        if (summary == null || Double.isInfinite(summary.doubt())) {
            return null;
        }
        if (!bounded) {
            return seemsInfinite() ? List.of(infinite(summary.answers().get(0))) : null;
        }
        boolean escapes = seemsToEscape();
        boolean useful = summary.looseness() <= USEFUL || summary.doubt() <= Summary.PROMISED;
        if (!useful && !escapes && !(lastResort && mayBeEndless && summary.doubt() < 1)) {
            return null;
        }
        List<Answer> answers = new ArrayList<>();
        for (Answer answer : summary.answers()) {
            answers.add(
                    escapes ? escaping(answer) : answer.toBuilder().note(note()).build());
        }
        return answers;
    }

    /** Says why there is no answer. */
    String whyNot() {
        String left = "plays with probability " + Summary.shown(likeliest.unexplored(0));
        return bounded || likeliest.unexplored(0) > USEFUL
                ? "the game has too many states: " + left + " leave the likeliest"
                : "the game has too many states to reach all, and the mean has no known bound in those left out";
    }

    private String note() {
        return "only the likeliest states were explored, and the bounds allow for the rest"
                + (likeliest.overflow() == null ? "." : ", where a number outgrows 64 bits.");
    }

    /** Tells whether doubling the region, again and again, has brought next to no more plays to their end. */
    private boolean seemsToEscape() {
        double left = likeliest.unexplored(0);
        return mayBeEndless
                && likeliest.rounds() > 2 * TELLING_ROUNDS
                && left > Summary.PROMISED
                && left < 1 - Summary.PROMISED
                && likeliest.unexplored(TELLING_ROUNDS) - left < 1e-12 * left
                && likeliest.unexplored(likeliest.rounds() - 1) > left;
    }

    private Answer escaping(Answer answer) {
        Answer.Builder changed = answer.toBuilder();
        if (answer.kind() == Answer.Kind.PROBABILITY && report.given() == null) {
            changed.estimate(Estimate.of(answer.low(), answer.low(), answer.high()));
        }
        String message = "a play seems to go on for ever with probability " + Summary.shown(likeliest.unexplored(0))
                + ". That cannot be proved from " + likeliest.size() + " states, so the bounds allow for it ending.";
        return changed.warn(Warning.Code.NEVER_ENDS, message).build();
    }

    /** Tells whether each halving of the unexplored probability goes on adding as much to the mean as the last. */
    private boolean seemsInfinite() {
        int last = growth.size() - 1;
        if (last < TELLING_ROUNDS
                || likeliest.unexplored(0) > 10 * USEFUL
                || !(mayBeEndless || likeliest.overflow() != null)) {
            return false;
        }
        double[] rates = new double[TELLING_ROUNDS];
        for (int ago = 0; ago < TELLING_ROUNDS; ago++) {
            double added = growth.get(last - ago) - growth.get(last - ago - 1);
            rates[ago] = added / Math.log(likeliest.unexplored(ago + 1) / likeliest.unexplored(ago));
            if (!(added > 1e-3 * Math.abs(growth.get(last - ago)) && Double.isFinite(rates[ago]))) {
                return false;
            }
        }
        double lately = rates[0] / rates[1];
        double earlier = rates[1] / rates[2];
        // A growth that is still fast but has begun to slow is that of a large finite mean.
        return Math.min(lately, earlier) >= 0.9 && (lately < 1.2 || lately >= 0.999 * earlier);
    }

    private Answer infinite(Answer answer) {
        boolean above = Double.isFinite(range.low());
        String message =
                "the mean is infinite, or too large to tell from infinite: it is at " + (above ? "least " : "most ")
                        + (above
                                ? Summary.shown(answer.low(), RoundingMode.FLOOR)
                                : Summary.shown(answer.high(), RoundingMode.CEILING))
                        + ", and ever rarer plays add to it no less than those before.";
        return answer.toBuilder()
                .estimate(Estimate.between(answer.low(), answer.high()))
                .warn(Warning.Code.UNBOUNDED, message)
                .build();
    }
}
