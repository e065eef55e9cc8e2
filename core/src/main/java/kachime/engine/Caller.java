package kachime.engine;

import java.util.List;
import java.util.function.Consumer;
import kachime.answer.Progress;
import org.jspecify.annotations.Nullable;

/** The engine's view of {@code kachime.Control}, which says what each part means. The defaults ask for nothing. */
public interface Caller {
    Caller NOBODY = new Caller() {};

    default boolean cancelled() {
        return false;
    }

    default @Nullable Consumer<Progress> listener() {
        return null;
    }

    default @Nullable Consumer<List<String>> rows() {
        return null;
    }

    default @Nullable Elsewhere elsewhere() {
        return null;
    }
}
