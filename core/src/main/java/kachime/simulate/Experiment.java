package kachime.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import kachime.answer.Answer;
import kachime.answer.KachimeException;
import kachime.answer.Warning;
import kachime.base.Limits;
import kachime.base.Work;
import kachime.tree.Figure;
import org.jspecify.annotations.Nullable;

/** Carries one plan out: settles how many trials to play, plays them, and turns their totals into answers. */
final class Experiment {
    private static final long DEFAULT_TRIALS = 1_000_000;
    private static final long DEFAULT_TRACKED_TRIALS = 100_000;
    /** The default plays fewer trials where they would take more steps than this. */
    private static final double DEFAULT_STEPS = 3e8;

    private static final long FIRST_PILOT = 1000;
    private static final long LONGEST_PILOT = 10_000_000;
    /** A pilot has a seed of its own, so that the run's length does not depend on the run's trials. */
    private static final long PILOT_SEED = 0x5deece66dL;
    /** More trials than a pilot asks for, as it knows the spread only roughly. */
    private static final double MARGIN = 1.1;

    private static final long NANOS_BETWEEN_PREVIEWS = 250_000_000;
    private static final long ROWS_IN_A_TASK = 5_000_000;
    private static final long MOST_ROW_TASKS = 10_000;

    private final Simulation simulation;
    private final Plan plan;
    private final Work work;
    private final Totals totals;
    private final Series series;
    private long nextPreview = System.nanoTime() + NANOS_BETWEEN_PREVIEWS;

    Experiment(Simulation simulation, Plan plan, Work work) {
        this(simulation, plan, work, plan.seed, plan.rows);
    }

    private Experiment(Simulation simulation, Plan plan, Work work, long seed, @Nullable Consumer<List<String>> rows) {
        this.simulation = simulation;
        this.plan = plan;
        this.work = work;
        totals = new Totals(simulation.shapes, seed, rows);
        series = new Series(simulation, plan, seed, totals, work);
    }

    Sample run() {
        series.watched("simulating", this::preview);
        Sample sample;
        if (plan.within != null) {
            double most = plan.trials != null ? plan.trials : Limits.WITHIN_TRIALS * work.budget();
            sample = playWithin(new Precision(plan.within, plan.relative, most), most);
        } else {
            if (plan.trials != null) {
                series.playTo(plan.trials, plan.trials);
            } else {
                playDefault();
            }
            sample = sample();
        }
        sample.played = rowTasks();
        if (plan.tracks && !sample.interrupted) {
            new Tracks(simulation, plan, work).addTo(sample, series);
        }
        return sample;
    }

    /** Plays the largest power of ten that takes no more than a second or two, but at least 100 trials. */
    private void playDefault() {
        long most = plan.tracks ? DEFAULT_TRACKED_TRIALS : DEFAULT_TRIALS;
        series.playTo(100, -1);
        while (!series.stopped() && series.trials() < most && 10 * series.steps() <= DEFAULT_STEPS) {
            long expected = 10 * series.trials();
            while (expected < most && 10.0 * expected / series.trials() * series.steps() <= DEFAULT_STEPS) {
                expected *= 10;
            }
            series.playTo(10 * series.trials(), expected);
        }
    }

    private Sample playWithin(Precision precision, double most) {
        Sample pilot = new Experiment(simulation, plan, work, plan.seed ^ PILOT_SEED, null).pilot(precision, most);
        double needed = Math.max((double) pilot.trials(), MARGIN * precision.trials(pilot, plan.trials == null));
        while (true) {
            long target = (long) Math.min(Math.max(1, most), roundUp(needed));
            series.playTo(target, target);
            Sample sample = sample();
            needed = precision.trials(sample, false);
            if (sample.interrupted || needed <= target || target >= (long) most) {
                precision.judge(sample);
                return sample;
            }
            needed *= MARGIN;
        }
    }

    private Sample pilot(Precision precision, double most) {
        series.watched("sizing", () -> {});
        for (long size = FIRST_PILOT; ; size *= 10) {
            series.playTo((long) Math.min((double) size, Math.max(1, most)), -1);
            if (series.stopped()) {
                throw KachimeException.cancelled();
            }
            Sample pilot = sample();
            boolean spent = size >= Math.min(LONGEST_PILOT, most) || 10 * series.steps() > DEFAULT_STEPS;
            if (spent
                    || (precision.isInformed(pilot)
                            && (size > FIRST_PILOT || precision.trials(pilot, false) < 10 * size))) {
                return pilot;
            }
        }
    }

    /** Rounds up to two digits, so that the number of trials is easy to read and to type again. */
    private static double roundUp(double trials) {
        double unit = 1;
        while (trials > 100 * unit) {
            unit *= 10;
        }
        return Math.ceil(trials / unit) * unit;
    }

    private void preview() {
        long start = System.nanoTime();
        if (plan.soFar != null && start - nextPreview >= 0 && series.trials() > series.cutOffs()) {
            Sample sample = sample();
            sample.interrupted = true;
            plan.soFar.accept(sample);
            long end = System.nanoTime();
            nextPreview = end + Math.max(NANOS_BETWEEN_PREVIEWS, 20 * (end - start));
        }
    }

    private Sample sample() {
        if (series.trials() == series.cutOffs()) {
            throw KachimeException.cancelled();
        }
        Sample sample = new Sample(series.trials());
        sample.interrupted = series.stopped();
        for (Table table : totals.tables) {
            List<Answer> answers = new ArrayList<>();
            for (Answer answer : table.answers(totals.cutOff, plan.distribution)) {
                if (answer.estimate() != null && (plan.paired || (!plan.figures.isEmpty() && !table.shape.list()))) {
                    Batches batches =
                            table.column(answers.size(), totals.cutOff).batches();
                    if (batches != null && batches.size() == Batches.COUNT) {
                        sample.pulls.put(answer.name(), batches.pulls());
                    }
                }
                answers.add(series.cutOffs() == 0 ? answer : warnedOfCutOff(answer, table.shape));
            }
            sample.answers.put(table.shape.name(), List.copyOf(answers));
        }
        for (Figure figure : plan.figures) {
            new Figures(figure, sample, plan.solved).answer();
        }
        return sample;
    }

    private Answer warnedOfCutOff(Answer answer, Shape shape) {
        return answer.toBuilder()
                .warn(
                        Warning.Code.CUT_OFF,
                        Words.count(series.cutOffs()) + " of " + Words.trials(series.trials()) + " had not ended after "
                                + Words.count(series.lowestCut()) + " steps or more, and "
                                + (shape.countsCutOff() ? "count as false." : "are left out."))
                .build();
    }

    private List<Ranges> rowTasks() {
        long cores = plan.cluster == null ? 1 : Math.max(1, plan.cluster.parallelism());
        long size = Math.min(ROWS_IN_A_TASK, (series.trials() - 1) / cores + 1);
        List<Ranges> tasks = new ArrayList<>();
        for (Stretch stretch : series.played) {
            tasks.add(new Ranges(stretch, Math.max(size, series.trials() / MOST_ROW_TASKS), new Gatherer.Search()));
        }
        return tasks;
    }
}
