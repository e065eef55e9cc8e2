package kachime.simulate;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Sweep;
import kachime.answer.Track;
import kachime.answer.Warning;

/** The answers of one simulation. */
public final class Sample implements Serializable {
    private static final long serialVersionUID = 1;

    final Map<String, List<Answer>> answers = new LinkedHashMap<>();
    /** The {@link Batches#pulls} of each answer, by its name. */
    final Map<String, double[]> pulls = new LinkedHashMap<>();

    List<Track> tracks = List.of();
    List<Ranges> played = List.of();
    boolean interrupted;

    private final long trials;

    Sample(long trials) {
        this.trials = trials;
    }

    /** Returns the answers by the name of their report or figure. A list has one for each element. */
    public Map<String, List<Answer>> answers() {
        return answers;
    }

    public long trials() {
        return trials;
    }

    public List<Track> tracks() {
        return tracks;
    }

    /** Tells whether it was stopped, or is still running, short of what was planned. */
    public boolean interrupted() {
        return interrupted;
    }

    /** Returns all the trials, in tasks for {@link Simulation#rows}. */
    public List<Ranges> played() {
        return played;
    }

    /**
     * Returns how much each mean changes from this sample to another with the same seed. Both must be {@link
     * Plan#paired}. A mean with a heavy tail is left out, as no interval for its change could be trusted.
     */
    public List<Sweep.Difference> differences(Sample next, int from, int to) {
        Map<String, Answer> theirs = next.byName();
        List<Sweep.Difference> differences = new ArrayList<>();
        for (Answer before : byName().values()) {
            Answer after = theirs.get(before.name());
            double[] mine = pulls.get(before.name());
            double[] others = next.pulls.get(before.name());
            if (after != null && mine != null && others != null && isSound(before) && isSound(after)) {
                double[] change = new double[mine.length];
                for (int batch = 0; batch < change.length; batch++) {
                    change[batch] = others[batch] - mine[batch];
                }
                differences.add(new Sweep.Difference(
                        before.name(), from, to, change(before, after, change, Math.min(trials, next.trials))));
            }
        }
        return differences;
    }

    private static boolean isSound(Answer answer) {
        return Double.isFinite(answer.high() - answer.low()) && !answer.warns(Warning.Code.HEAVY_TAIL);
    }

    private static Estimate change(Answer before, Answer after, double[] pulls, long trials) {
        long batches = Math.min(trials, pulls.length);
        double error = length(pulls) * Math.sqrt((double) batches / (batches - 1));
        if (before.kind() == Answer.Kind.PROBABILITY) {
            // One more trial that differs, as Agresti and Min add it, keeps a change that was seldom seen in doubt.
            error = StrictMath.hypot(error, Math.sqrt(2) / trials);
        }
        return Intervals.mean(after.value() - before.value(), error, batches - 1);
    }

    /** Returns the root of the sum of squares. */
    static double length(double[] vector) {
        double length = 0;
        for (double part : vector) {
            length = StrictMath.hypot(length, part);
        }
        return length;
    }

    private Map<String, Answer> byName() {
        Map<String, Answer> byName = new LinkedHashMap<>();
        for (List<Answer> elements : answers.values()) {
            for (Answer answer : elements) {
                byName.put(answer.name(), answer);
            }
        }
        return byName;
    }
}
