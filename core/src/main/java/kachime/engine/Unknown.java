package kachime.engine;

import java.util.Collection;
import kachime.answer.KachimeException;
import kachime.text.Spelling;

/** The wrong call of naming something that is not there. */
final class Unknown {
    private Unknown() {}

    static KachimeException name(String kind, String name, Collection<String> known) {
        String nearest = Spelling.closest(name, known);
        String hint =
                known.isEmpty() ? "This game has none." : "The " + kind + "s are: " + String.join(", ", known) + ".";
        return KachimeException.wrongCall(
                null,
                "there is no " + kind + " " + name,
                nearest == null ? hint : "Did you mean " + nearest + "? " + hint);
    }
}
