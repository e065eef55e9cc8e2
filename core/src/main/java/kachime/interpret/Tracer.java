package kachime.interpret;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import kachime.answer.KachimeException;
import kachime.answer.Trace;
import kachime.base.Work;
import kachime.model.Result;
import kachime.model.Rules;
import kachime.model.Strategy;
import kachime.tree.Report;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** Shows single plays, step by step. */
public final class Tracer {
    /** The default limit on steps: a few seconds of interpreting, and far more than anyone reads. */
    public static final long STEPS = 3_000_000;

    private final Rules rules;
    private final Supplier<Strategy> strategy;
    private final List<Report> reports;
    private final long maxSteps;
    private final Work work;

    /** A play, and the fault at which it stopped, if it did. The trace then holds the steps that led there. */
    public record Traced(Trace trace, @Nullable KachimeException fault) {}

    /** Prepares to show plays that end with these reports. */
    public Tracer(Rules rules, Supplier<Strategy> strategy, List<Report> reports, long maxSteps, Work work) {
        this.rules = rules;
        this.strategy = strategy;
        this.reports = reports;
        this.maxSteps = maxSteps;
        this.work = work;
    }

    /** Replays one trial of the simulation with this seed. */
    public Traced trial(long seed, long trial) {
        return trace(new Luck.Seeded(seed, trial), seed, trial);
    }

    /**
     * Follows given outcomes: one for each event and each random or mixed choice, and after those for the reports' own
     * dice. An element may hold several outcomes, with commas between them. An impossible one is a wrong call.
     */
    public Traced events(List<String> outcomes) {
        return trace(new Luck.Given(Literals.split(String.join(",", outcomes))), null, null);
    }

    private Traced trace(Luck luck, @Nullable Long seed, @Nullable Long trial) {
        Steps steps = new Steps();
        Play play = Play.of(rules, strategy, luck, steps, new Meter(maxSteps, Long.MAX_VALUE, work));
        Map<String, String> answers = new LinkedHashMap<>();
        List<String> notes = new ArrayList<>();
        Trace.Ending ending = Trace.Ending.ENDED;
        KachimeException fault = null;
        try {
            if (play.run()) {
                answer(play, answers, notes);
            } else {
                ending = Trace.Ending.CUT_OFF;
                notes.add("The play had not ended after " + maxSteps + " passes of its loops.");
            }
        } catch (Luck.RanOut ranOut) {
            ending = Trace.Ending.EVENTS_RAN_OUT;
            notes.add("The next event is " + ranOut.draw.text() + " on line " + ranOut.draw.place.line() + ": "
                    + ranOut.draw.possible() + ".");
        } catch (KachimeException met) {
            if (met.replay().isEmpty()) {
                throw met;
            }
            fault = met;
        }
        if (fault == null && ending == Trace.Ending.ENDED && luck instanceof Luck.Given given && given.unused() > 0) {
            notes.add("The play ended with " + given.unused() + " of the given outcomes unused.");
        }
        notes.addAll(steps.notes());
        return new Traced(new Trace(params(), seed, trial, steps.kept(), ending, answers, notes), fault);
    }

    private void answer(Play play, Map<String, String> answers, List<String> notes) {
        for (Report report : reports) {
            try {
                Result result = play.report(report);
                if (result != null) {
                    answers.put(report.name(), result.value().toString());
                }
            } catch (Luck.RanOut ranOut) {
                notes.add("The report " + report.name() + " needs an outcome of its own, for " + ranOut.draw.text()
                        + ".");
            }
        }
    }

    private Map<String, String> params() {
        Map<String, String> params = new LinkedHashMap<>();
        for (Map.Entry<String, Value> param : rules.program().params().entrySet()) {
            params.put(param.getKey(), param.getValue().toString());
        }
        return params;
    }
}
