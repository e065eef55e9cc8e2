package kachime;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.engine.Points;
import kachime.engine.Request;

/**
 * What to ask of a {@link Game}, and how. A question is immutable: each method returns a changed copy. The methods
 * mirror the options of the command line, and those that have no meaning for what is asked are ignored.
 *
 * <p>A value that can never be right, such as 0 trials, throws a {@link KachimeException} at once. Names are checked
 * when the question is asked.
 */
public final class Question implements Serializable {
    private static final long serialVersionUID = 1;

    private final Request request;

    /** Asks for every report at the default params, each by the best method that is affordable. */
    public Question() {
        this(new Request());
    }

    private Question(Request request) {
        this.request = request;
    }

    /**
     * Sets a param to a value ({@code 5}, {@code 1/3}, {@code 50%}, {@code King}), or sweeps it ({@code 1..20},
     * {@code 0.4..0.6:0.05}, {@code 1,5,9}, {@code all}). Several sweeps multiply, the last varying fastest.
     */
    public Question set(String param, String value) {
        Request next = request.copy();
        next.settings = with(request.settings, param, value);
        return new Question(next);
    }

    /** Sets a param to a whole number. */
    public Question set(String param, long value) {
        return set(param, Long.toString(value));
    }

    /** Adds a report to those that are computed. With none added, all are. */
    public Question report(String name) {
        List<String> names = new ArrayList<>(request.reports);
        names.add(name);
        Request next = request.copy();
        next.reports = List.copyOf(names);
        return new Question(next);
    }

    /** Says how a player plays. The default is {@link Play#BEST}. */
    public Question play(String player, Play how) {
        Request next = request.copy();
        next.plays = with(request.plays, player, how.toString());
        return new Question(next);
    }

    /** Insists on a method. It never falls back to another. */
    public Question method(Method method) {
        Request next = request.copy();
        next.method = method;
        next.auto = false;
        return new Question(next);
    }

    /** Takes the best affordable method for each report, even if {@link #trials} or {@link #within} is given. */
    public Question auto() {
        Request next = request.copy();
        next.method = null;
        next.auto = true;
        return new Question(next);
    }

    /** Multiplies the work that a method may spend before it gives up. */
    public Question budget(double factor) {
        require(factor > 0 && Double.isFinite(factor), "the budget must be more than 0");
        Request next = request.copy();
        next.budget = factor;
        return new Question(next);
    }

    /** Insists on each number's distribution, even where it costs far more than the mean. */
    public Question withDistributions() {
        Request next = request.copy();
        next.distribution = true;
        return new Question(next);
    }

    /** Also follows the game's {@code track} statements, which takes a simulation. */
    public Question withTracks() {
        Request next = request.copy();
        next.tracks = true;
        return new Question(next);
    }

    /** Simulates this many trials. For {@link #where}, it is how many are searched. */
    public Question trials(long count) {
        require(count >= 1, "the number of trials must be 1 or more");
        Request next = request.copy();
        next.trials = count;
        return new Question(next);
    }

    /** Fixes the random numbers. Without a seed one is drawn, and the answer tells it. */
    public Question seed(long seed) {
        Request next = request.copy();
        next.seed = seed;
        return new Question(next);
    }

    /** Uses this many threads, and not one for each core. The answer does not depend on it. */
    public Question threads(int count) {
        require(count >= 1 && count <= 4096, "the number of threads must lie in 1..4096");
        Request next = request.copy();
        next.threads = count;
        return new Question(next);
    }

    /** Simulates enough for each 95% interval to reach at most this far to either side. */
    public Question within(double error) {
        return within(error, false);
    }

    /** Like {@link #within}, with the error as a share of each value: 0.001 for 0.1%. */
    public Question withinShare(double share) {
        return within(share, true);
    }

    private Question within(double error, boolean relative) {
        require(error > 0 && Double.isFinite(error), "the error to stay within must be more than 0");
        Request next = request.copy();
        next.within = error;
        next.withinIsRelative = relative;
        return new Question(next);
    }

    /** Cuts a trial off after this many steps. */
    public Question stepLimit(long steps) {
        require(steps >= 1, "the limit on steps must be 1 or more");
        Request next = request.copy();
        next.stepLimit = steps;
        return new Question(next);
    }

    /** Gives up on a method whose tables would take more bytes than this. The default is most of the heap. */
    public Question memoryLimit(long bytes) {
        require(bytes >= 1, "the limit on memory must be more than 0");
        Request next = request.copy();
        next.memoryLimit = bytes;
        return new Question(next);
    }

    /** Stops after this long, as {@link Control#cancel()} does. Unlike the budget, it depends on the machine. */
    public Question timeLimit(Duration limit) {
        require(!limit.isNegative() && !limit.isZero(), "the limit on time must be more than 0");
        Request next = request.copy();
        next.timeLimit = limit;
        return new Question(next);
    }

    /** For a trace: replays this trial of the simulation with the same seed. Trials count from 1. */
    public Question trial(long number) {
        require(number >= 1, "trials count from 1");
        Request next = request.copy();
        next.trial = number;
        return new Question(next);
    }

    /** For a trace: follows these outcomes of the random events, and stops where they run out. */
    public Question events(List<String> outcomes) {
        Request next = request.copy();
        next.events = List.copyOf(outcomes);
        return new Question(next);
    }

    /** For a trace: finds the first trial that ends with this condition true. */
    public Question where(String condition) {
        Request next = request.copy();
        next.where = condition;
        return new Question(next);
    }

    /** For a strategy: keeps only the situations where the variable has this value. */
    public Question at(String variable, String value) {
        Request next = request.copy();
        next.at = with(request.at, variable, value);
        return new Question(next);
    }

    /** For a strategy: also maps the best option over two variables. */
    public Question grid(String x, String y) {
        Request next = request.copy();
        next.grid = List.of(x, y);
        return new Question(next);
    }

    /** For a strategy: also finds the situations where {@code usually} loses most. */
    public Question withMistakes() {
        Request next = request.copy();
        next.mistakes = true;
        return new Question(next);
    }

    /**
     * For a strategy: whether to look for a short rule. By default it is looked for, unless the question is about some
     * situations, a grid or mistakes.
     */
    public Question shortRule(boolean wanted) {
        Request next = request.copy();
        next.rule = wanted;
        return new Question(next);
    }

    /** For a strategy: lists at most this many situations, and as many mistakes. */
    public Question top(int count) {
        require(count >= 1, "the number of situations must be 1 or more");
        Request next = request.copy();
        next.top = count;
        return new Question(next);
    }

    /** Whether some param is given several values. */
    public boolean sweeps() {
        for (String value : request.settings.values()) {
            if (Points.looksSwept(value)) {
                return true;
            }
        }
        return false;
    }

    /** The options that ask this on the command line, unquoted. Threads and the limits on memory and time are left out. */
    public List<String> arguments() {
        return Arguments.of(request);
    }

    @Override
    public String toString() {
        return String.join(" ", arguments());
    }

    Request request() {
        return request;
    }

    private static Map<String, String> with(Map<String, String> map, String key, String value) {
        Map<String, String> longer = new LinkedHashMap<>(map);
        longer.put(Objects.requireNonNull(key), Objects.requireNonNull(value));
        return Collections.unmodifiableMap(longer);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw KachimeException.wrongCall(null, otherwise, "");
        }
    }
}
