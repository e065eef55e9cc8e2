package kachime.interpret;

import java.util.List;
import kachime.tree.Node;
import kachime.value.Value;

/** Hears what happens in a play. A {@code say} or a {@code track} that nobody hears is not evaluated, so cannot fault. */
interface Witness {
    Witness NOBODY = new Witness() {};

    default boolean hearsSay() {
        return false;
    }

    default boolean hearsTrack() {
        return false;
    }

    default void said(Node.Say say, String line) {}

    default void tracked(int track, double at, double value) {}

    default void drew(Draw draw, Value outcome) {}

    default void chose(Node.Choose choose, List<Value> options, Value option) {}
}
