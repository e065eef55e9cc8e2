package kachime;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/**
 * Somewhere else to do independent work, such as a cluster. Ranges of trials and the points of a sweep go through it,
 * and the answer has the same digits as without it.
 */
public interface Workers {
    /** How many tasks can run at once. */
    int parallelism();

    /**
     * Runs the tasks {@code 0..count - 1} of a job, anywhere and in any order, and hands their results to
     * {@code inOrder} on the calling thread, by ascending number. A task may be run more than once.
     */
    <T extends Serializable> void run(Job<T> job, long count, Consumer<T> inOrder);

    /** Whether these workers write a row for each trial, where they play it. The reports are then simulated. */
    default boolean keepsRows() {
        return false;
    }

    /** Takes the rows that {@link Control#onTrial} describes, once the answer is ready, if {@link #keepsRows}. */
    default void rows(List<String> header, List<RowJob> jobs) {}

    /** The rows of some trials, in the tasks {@code 0..count - 1}. */
    interface RowJob extends Serializable {
        /** How many tasks there are. */
        long count();

        /** What each column holds: Long, Double, Boolean or String. It may be Long in one job and Double in another. */
        List<Class<?>> types();

        /** Plays one task's trials on the calling thread, as their rows are read. */
        Iterator<List<String>> rows(long task);
    }

    /** Numbered tasks that carry all they need: the game's text, its tables and the question. */
    interface Job<T extends Serializable> extends Serializable {
        /** Does one task on the calling thread. A fault in the game is part of the result, and is not thrown. */
        T run(long task);
    }
}
