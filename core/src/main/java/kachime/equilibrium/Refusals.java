package kachime.equilibrium;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.model.Model;
import kachime.model.Situation;
import kachime.tree.Variable;
import kachime.value.Value;

/** The errors of a game with {@code knowing}. */
final class Refusals {
    private static final int SHOWN_CHOICES = 6;
    private static final int SHOWN_LETTERS = 200;
    private static final String MAKE_IT_END = "Count the passes of the loop and leave it after a fixed number";

    private Refusals() {}

    /** The options tell the player something that {@code knowing} does not. */
    static KachimeException leak(Situation one, Situation other) {
        String player = one.choose().player().name();
        StringJoiner known = new StringJoiner(", ", " (knowing ", ")").setEmptyValue("");
        for (int i = 0; i < one.known().size(); i++) {
            known.add(one.knownNames().get(i) + " = " + one.known().get(i));
        }
        return KachimeException.fault(
                one.choose().place(),
                "the options differ between two situations that " + player + " cannot tell apart" + known + ":"
                        + "\n  " + cut(one.options().toString()) + where(one)
                        + "\n  " + cut(other.options().toString()) + where(other),
                "If " + player + " can see what the options depend on, list it in knowing(...). "
                        + "If not, offer the same options in both.");
    }

    /** A play can come back to a state; {@code before} and {@code inside} are the choices on the way and in the loop. */
    static KachimeException loop(Model model, List<Integer> before, List<Integer> inside) {
        String rule = "a game with knowing must end, but ";
        if (inside.isEmpty()) {
            String when = before.isEmpty() ? "before the first choice" : "after this choice";
            return KachimeException.fault(
                    lastPlace(model, before),
                    rule + "a loop " + when + " can repeat for ever" + list(model, last(before, 1)),
                    MAKE_IT_END + ". In place of rolling again until a result fits, pick among the results that fit.");
        }
        String shown = list(model, inside.subList(0, Math.min(inside.size(), SHOWN_CHOICES)));
        String more = inside.size() > SHOWN_CHOICES ? (inside.size() - SHOWN_CHOICES) + " more choices, " : "";
        return KachimeException.fault(
                lastPlace(model, inside.subList(0, 1)),
                rule + "play can go round this loop for ever" + shown + "\n  " + more + "and then the same again",
                MAKE_IT_END + ", or take knowing off every choose.");
    }

    /** A play is very long, and may well be endless though it never repeats a state. */
    static KachimeException longPlay(Model model, List<Integer> choices, int steps) {
        return KachimeException.limit(
                lastPlace(model, choices),
                "a game with knowing must end, but a play goes on for ever or nearly: it has passed " + choices.size()
                        + " choices and " + (steps - choices.size()) + " events" + list(model, last(choices, 3)),
                MAKE_IT_END + ". If every play does end, raise --budget.");
    }

    static KachimeException tooLarge(Model model, String reached) {
        List<String> widest = model.widestVariables();
        return KachimeException.limit(
                null,
                "the game is too large for best play with knowing: it has more than " + reached,
                "Use fewer cards or rounds"
                        + (widest.isEmpty() ? "" : " (" + widest.get(0) + " takes most values)")
                        + ", raise --budget, or simulate it with --play PLAYER=random or usual.");
    }

    private static List<Integer> last(List<Integer> states, int count) {
        return states.subList(Math.max(0, states.size() - count), states.size());
    }

    private static Place lastPlace(Model model, List<Integer> states) {
        return states.isEmpty()
                ? model.reports().get(0).place()
                : model.situations(states.get(states.size() - 1))
                        .get(0)
                        .choose()
                        .place();
    }

    private static String list(Model model, List<Integer> states) {
        StringJoiner lines = new StringJoiner("\n  ", ":\n  ", "").setEmptyValue("");
        for (int state : states) {
            Situation situation = model.situations(state).get(0);
            lines.add("line " + situation.choose().place().line() + ": "
                    + situation.choose().player().name() + " chooses from "
                    + cut(situation.options().toString()) + where(situation));
        }
        return lines.toString();
    }

    private static String where(Situation situation) {
        StringJoiner text = new StringJoiner(", ", " where ", "").setEmptyValue("");
        for (Map.Entry<Variable, Value> variable : situation.variables().entrySet()) {
            if (!variable.getKey().isTemporary()) {
                text.add(variable.getKey().name() + " = "
                        + cut(variable.getValue().toString()));
            }
        }
        return text.toString();
    }

    private static String cut(String text) {
        return text.length() <= SHOWN_LETTERS ? text : text.substring(0, SHOWN_LETTERS) + "...";
    }
}
