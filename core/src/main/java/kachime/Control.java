package kachime;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import kachime.answer.KachimeException;
import kachime.answer.Progress;
import kachime.engine.Caller;
import kachime.engine.Elsewhere;
import org.jspecify.annotations.Nullable;

/**
 * Watches and stops a question while it is being answered. Set it up before asking; {@link #cancel()} may be called
 * from any thread at any time. Nothing here changes the digits of a finished answer.
 */
public final class Control {
    private volatile boolean cancelled;
    private volatile @Nullable Consumer<Progress> listener;
    private volatile @Nullable Consumer<List<String>> rows;
    private volatile @Nullable Workers workers;

    /** A control that only lets the question be cancelled. */
    public Control() {}

    /** Tells the listener how far the work has come, a few times a second: one call at a time, from any thread. */
    public Control onProgress(Consumer<Progress> listener) {
        this.listener = listener;
        return this;
    }

    /**
     * Simulates, and hands over first a row of column names and then a row for each trial, in order: the swept params,
     * the trial's number, and each report's value as the game writes it (empty where its {@code given} fails).
     */
    public Control onTrial(Consumer<List<String>> rows) {
        this.rows = rows;
        return this;
    }

    /** Plays trials, and answers the points of a sweep, on these workers. */
    public Control runOn(Workers workers) {
        this.workers = workers;
        return this;
    }

    /**
     * Stops the work soon. A simulation or a sweep returns what it has, marked as interrupted. Other work has no honest
     * partial answer, and throws a {@link KachimeException}.
     */
    public void cancel() {
        cancelled = true;
    }

    /** Whether {@link #cancel()} was called. */
    public boolean cancelled() {
        return cancelled;
    }

    /** This control as the engine sees it. */
    final class Link implements Caller {
        @Override
        public boolean cancelled() {
            return cancelled;
        }

        @Override
        public @Nullable Consumer<Progress> listener() {
            return listener;
        }

        @Override
        public @Nullable Consumer<List<String>> rows() {
            return rows;
        }

        @Override
        public @Nullable Elsewhere elsewhere() {
            Workers given = workers;
            return given == null ? null : new OnWorkers(given);
        }
    }

    private record OnWorkers(Workers workers) implements Elsewhere {
        @Override
        public int parallelism() {
            return workers.parallelism();
        }

        @Override
        public <T extends Serializable> void run(Job<T> job, long count, Consumer<T> inOrder) {
            workers.run(new Shipped<>(job), count, inOrder);
        }

        @Override
        public boolean keepsRows() {
            return workers.keepsRows();
        }

        @Override
        public void rows(List<String> header, List<RowJob> jobs) {
            workers.rows(
                    header, jobs.stream().<Workers.RowJob>map(ShippedRows::new).toList());
        }
    }

    private record ShippedRows(Elsewhere.RowJob job) implements Workers.RowJob {
        @Override
        public long count() {
            return job.count();
        }

        @Override
        public List<Class<?>> types() {
            return job.types();
        }

        @Override
        public Iterator<List<String>> rows(long task) {
            return job.rows(task);
        }
    }

    private record Shipped<T extends Serializable>(Elsewhere.Job<T> job) implements Workers.Job<T> {
        @Override
        public T run(long task) {
            return job.run(task);
        }
    }
}
