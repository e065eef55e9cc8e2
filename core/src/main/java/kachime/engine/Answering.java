package kachime.engine;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import kachime.answer.Answer;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Run;
import kachime.answer.Warning;
import kachime.base.Work;
import kachime.check.Checked;
import kachime.simulate.Plan;
import kachime.simulate.Sample;
import kachime.simulate.Simulation;
import kachime.solve.Detail;
import kachime.tree.Figure;
import kachime.tree.Report;
import org.jspecify.annotations.Nullable;

/** Answers a game's reports at one point: each by the named method, or else by the best that it can afford. */
final class Answering {
    private long start = System.nanoTime();
    private final Point point;
    private final Request request;
    private final Work work;
    private final Checked checked;
    private final Selection selection;
    private final Setup setup;
    private @Nullable Watch watch;
    private @Nullable Elsewhere elsewhere;
    private @Nullable Rows rows;
    private boolean oneOfMany;

    /** A run, with the trials behind it if they are to be compared with a neighbour's. */
    record Answered(Run run, @Nullable Sample sample) implements Serializable {}

    Answering(Point point, Work work) {
        this.point = point;
        this.request = point.request();
        this.work = work;
        this.checked = point.game().check(point.settings());
        this.selection = new Selection(checked.program(), request.reports);
        this.setup = new Setup(checked.program(), request, work);
    }

    /** Shows the watch a simulation's answers while it runs. */
    Answering watchedBy(Watch watch) {
        this.watch = watch.isHeard() ? watch : null;
        return this;
    }

    Answering playedOn(@Nullable Elsewhere elsewhere) {
        this.elsewhere = elsewhere;
        return this;
    }

    Answering writing(Rows rows) {
        this.rows = rows.areWanted() ? rows : null;
        return this;
    }

    /** Keeps what compares this point with its neighbours, and spends nothing on distributions that nobody asked for. */
    Answering oneOfMany() {
        this.oneOfMany = true;
        return this;
    }

    Answered answer() {
        refuseNothing();
        Method method = request.effectiveMethod(rows != null);
        if (method == Method.EXACT) {
            refuseReals();
        }
        Detail detail = request.distribution ? Detail.INSISTED : oneOfMany ? Detail.FREE : Detail.CHEAP;
        Solving solving = new Solving(setup, method, detail, work);
        if (method != Method.SIMULATE && !selection.reports.isEmpty()) {
            solving.solve(selection.reports);
        }
        List<Report> played = new ArrayList<>();
        for (Report report : selection.reports) {
            List<Answer> solved = solving.answers.get(report);
            if (solved == null || rows != null) {
                played.add(report);
            }
            if (solved != null) {
                solving.answers.put(report, rounded(solved, setup.rules().usesReals(report)));
            }
        }
        boolean tracks = request.tracks && !checked.program().tracks().isEmpty();
        Sample sample = played.isEmpty() && !tracks ? null : simulate(played, solving);
        return new Answered(run(solving, sample), oneOfMany ? sample : null);
    }

    private void refuseNothing() {
        if (request.tracks && checked.program().tracks().isEmpty()) {
            throw KachimeException.wrongCall(
                    null,
                    "there are no paths to follow, because the game tracks nothing",
                    "Add a line such as `track money by round` to its loop.");
        }
        if (checked.program().order().isEmpty() && !request.tracks) {
            throw KachimeException.fault(
                    point.game().end(),
                    "the game has no report, so there is nothing to answer",
                    "End it with a question, such as `report won` or `report big = total >= 10`.");
        }
    }

    private void refuseReals() {
        for (Report report : selection.reports) {
            if (setup.rules().usesReals(report)) {
                throw Answers.notExact(report.name(), report.place());
            }
        }
        for (Figure figure : selection.figures) {
            if (Figures.usesReals(figure.value())) {
                throw Answers.notExact(figure.name(), figure.place());
            }
        }
    }

    private Sample simulate(List<Report> reports, Solving solving) {
        Plan plan = request.plan();
        plan.paired = oneOfMany;
        plan.solved = solving.answers;
        List<Figure> figures = new ArrayList<>();
        for (Figure figure : selection.figures) {
            if (!Figures.isSolved(figure, solving.answers)) {
                figures.add(figure);
            }
        }
        plan.figures = figures;
        if (rows != null) {
            plan.rows = rows.of(Setup.params(checked.program()), reports);
        }
        if (watch != null) {
            plan.soFar = new SoFar(watch, solving);
        }
        if (elsewhere != null) {
            // Workers may start when they are first asked, and that is no time of the engines.
            long asked = System.nanoTime();
            elsewhere.parallelism();
            start += System.nanoTime() - asked;
            plan.cluster = new RangeJob.Dispatch(elsewhere, point, reports);
        }
        Sample sample = new Simulation(setup.rules(), setup, reports, work).run(plan);
        if (rows != null) {
            rows.played(point, checked.program(), reports, sample);
        }
        return sample;
    }

    private Run run(Solving solving, @Nullable Sample sample) {
        Map<String, List<Answer>> answers = new HashMap<>();
        Map<String, List<Answer>> simulated = sample == null ? Map.of() : sample.answers();
        for (Report report : selection.reports) {
            List<Answer> found = solving.answers.get(report);
            if (found == null) {
                found = rounded(
                        simulated.getOrDefault(report.name(), List.of()),
                        setup.rules().usesReals(report));
            }
            answers.put(report.name(), worded(report, found, solving.declined.get(report)));
        }
        for (Figure figure : selection.figures) {
            List<Answer> found = Figures.isSolved(figure, solving.answers)
                    ? Figures.answer(figure, solving.answers, request.method)
                    : simulated.getOrDefault(figure.name(), List.of());
            answers.put(figure.name(), rounded(found, usesReals(figure)));
        }
        Run.Builder run = Run.builder(Setup.params(checked.program())).reports(selection.pick(answers));
        if (!solving.answers.isEmpty()) {
            run.states(solving.states());
        }
        if (sample != null) {
            run.simulated(sample.trials(), request.drawnSeed())
                    .tracks(sample.tracks())
                    .interrupted(sample.interrupted());
        }
        return run.seconds((System.nanoTime() - start) / 1e9).build();
    }

    private boolean usesReals(Figure figure) {
        boolean reals = Figures.usesReals(figure.value());
        for (Figure.Mean mean : figure.means()) {
            reals |= setup.rules().usesReals(mean.report());
        }
        return reals;
    }

    private static List<Answer> rounded(List<Answer> answers, boolean usesReals) {
        if (!usesReals) {
            return answers;
        }
        List<Answer> warned = new ArrayList<>();
        for (Answer answer : answers) {
            warned.add(Answers.warned(Answers.asNumeric(answer), Warning.Code.FLOAT_RULES, Answers.FLOAT_RULES));
        }
        return warned;
    }

    /** Adds the text of {@code given} and {@code by}, and why no better method was taken. */
    private List<Answer> worded(Report report, List<Answer> answers, @Nullable String declined) {
        Checked.Wording wording = checked.wordings().get(report.name());
        List<Answer> worded = new ArrayList<>();
        for (Answer answer : answers) {
            Answer.Builder changed = answer.toBuilder();
            if (wording != null) {
                changed.given(wording.given().isEmpty() ? null : wording.given())
                        .by(wording.by());
            }
            Answer noted = (declined == null ? changed : changed.note("simulated, because " + declined)).build();
            worded.add(
                    setup.followedStandIn()
                            ? Answers.warned(noted, Warning.Code.UNBOUNDED, Answers.NO_BEST_PLAY)
                            : noted);
        }
        return worded;
    }

    private final class SoFar implements Consumer<Sample> {
        private final Watch listener;
        private final Solving solving;

        SoFar(Watch listener, Solving solving) {
            this.listener = listener;
            this.solving = solving;
        }

        @Override
        public void accept(Sample sample) {
            listener.soFar(run(solving, sample).toBuilder().interrupted(true).build());
        }
    }
}
