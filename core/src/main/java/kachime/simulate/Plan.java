package kachime.simulate;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import kachime.answer.Answer;
import kachime.base.Limits;
import kachime.tree.Figure;
import kachime.tree.Report;
import org.jspecify.annotations.Nullable;

/** What to simulate. Only the seed is needed; set the rest before it is run. */
public final class Plan {
    public final long seed;

    /** Null for a number that suits the length of the plays. With {@link #within} it is a cap. */
    public @Nullable Long trials;

    /** How far each interval may reach to either side. */
    public @Nullable Double within;

    /** Whether {@link #within} is a share of each value. */
    public boolean relative;

    public long maxSteps = Limits.STEPS;

    /** Lists the values of a real even if they are many. */
    public boolean distribution;

    public boolean tracks;

    /** Keeps what {@link Sample#differences} needs. */
    public boolean paired;

    /** Figures that have a simulated part. */
    public List<Figure> figures = List.of();

    /** The answers of those figures' other parts. */
    public Map<Report, List<Answer>> solved = Map.of();

    /** Takes each trial's number and then a cell for each report, in order, on the calling thread. */
    public @Nullable Consumer<List<String>> rows;

    /** Takes the answers so far, a few times a second, on the calling thread. */
    public @Nullable Consumer<Sample> soFar;

    /** Plays the trials, in place of this machine's threads. */
    public @Nullable Cluster cluster;

    public Plan(long seed) {
        this.seed = seed;
    }
}
