package kachime.engine;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kachime.answer.Method;
import kachime.simulate.Plan;
import org.jspecify.annotations.Nullable;

/**
 * The contents of a {@code kachime.Question}. Whoever changes a field does so on a fresh {@link #copy()}, so a request
 * that has been shared never changes.
 */
public final class Request implements Serializable, Cloneable {
    private static final long serialVersionUID = 1;

    /** Each param's value or sweep, as it was typed. */
    public Map<String, String> settings = Map.of();
    /** Empty for all of them. */
    public List<String> reports = List.of();
    /** {@code best}, {@code random} or {@code usual}, by the player's name. */
    public Map<String, String> plays = Map.of();

    /** Null for {@code auto}. */
    public @Nullable Method method;
    /** Whether {@code auto} was asked for by name, so that a number of trials does not imply simulation. */
    public boolean auto;

    public double budget = 1;
    public boolean distribution;
    public boolean tracks;

    public @Nullable Long trials;
    public @Nullable Long seed;
    public @Nullable Integer threads;
    public @Nullable Double within;
    public boolean withinIsRelative;

    public @Nullable Long stepLimit;
    public @Nullable Long memoryLimit;
    public @Nullable Duration timeLimit;

    public @Nullable Long trial;
    public @Nullable List<String> events;
    public @Nullable String where;

    public Map<String, String> at = Map.of();
    public List<String> grid = List.of();
    public boolean mistakes;
    public @Nullable Boolean rule;
    public @Nullable Integer top;

    /** The method that is named or implied, or null for the best that each report can afford. */
    @Nullable
    Method effectiveMethod(boolean wantsRows) {
        boolean implied = trials != null || within != null || tracks || wantsRows;
        return method == null && !auto && implied ? Method.SIMULATE : method;
    }

    long drawnSeed() {
        return Objects.requireNonNull(seed);
    }

    /** What this asks of a simulation. */
    Plan plan() {
        Plan plan = new Plan(drawnSeed());
        plan.trials = trials;
        plan.within = within;
        plan.relative = withinIsRelative;
        plan.distribution = distribution;
        plan.tracks = tracks;
        if (stepLimit != null) {
            plan.maxSteps = stepLimit;
        }
        return plan;
    }

    public Request copy() {
        try {
            return (Request) super.clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
