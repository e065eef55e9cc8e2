package kachime.engine;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** The engine's view of {@code kachime.Workers}, which says what each part promises. */
public interface Elsewhere {
    int parallelism();

    <T extends Serializable> void run(Job<T> job, long count, Consumer<T> inOrder);

    boolean keepsRows();

    void rows(List<String> header, List<RowJob> jobs);

    /** Numbered ranges of rows that can travel. */
    interface RowJob extends Serializable {
        long count();

        List<Class<?>> types();

        Iterator<List<String>> rows(long task);
    }

    /** Numbered tasks that can travel. */
    interface Job<T extends Serializable> extends Serializable {
        T run(long task);
    }
}
