package kachime.strategy;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import kachime.answer.KachimeException;
import kachime.text.Spelling;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** A variable that the user has named. It notes whether any situation has it, to explain why not. */
final class Wanted {
    private final String option;
    private final Term term;
    private final Set<String> others = new LinkedHashSet<>();
    private boolean found;

    /** {@code option} is where it was named, such as {@code --at}. */
    Wanted(String option, String typed) {
        this.option = option;
        this.term = Term.parse(typed);
    }

    String name() {
        return term.text();
    }

    @Nullable
    Value read(Map<String, Value> sees) {
        Value value = term.read(sees);
        if (!found && value == null) {
            others.addAll(sees.keySet());
        }
        found |= value != null;
        return value;
    }

    /** Throws unless some situation had it. */
    void require() {
        if (!found) {
            String has = others.isEmpty()
                    ? "Situations have no variables here."
                    : "Situations have " + Spelling.list(others) + ".";
            throw KachimeException.wrongCall(
                    null,
                    option + " names `" + Sights.cut(name()) + "`, which no situation has",
                    Spelling.didYouMean(
                            name(),
                            others,
                            has
                                    + " Constants, tallies and whatever cannot change the goal from there on are left out."));
        }
    }
}
