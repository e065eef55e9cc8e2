package kachime.best;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kachime.answer.KachimeException;
import kachime.model.Model;
import kachime.model.Situation;
import kachime.model.Successors;
import kachime.tree.Variable;
import kachime.value.Value;

/** The ways in which plays that never end leave a number without a best mean. */
final class Faults {
    private static final String REMEDY =
            "Put a limit on the rounds, give each round a chance of ending the play, or make the goal a yes/no report.";

    private Faults() {}

    static KachimeException cannotEnd(Goal goal) {
        return KachimeException.fault(
                goal.place(),
                "no way of playing is sure to end the play, so " + goal.name() + " has no best mean",
                REMEDY);
    }

    static KachimeException stalls(Model model, Goal goal, int state, Turn side) {
        Successors successors = new Successors();
        model.expand(state, successors);
        String who = successors.kind == Successors.Kind.EVENT
                ? "the play can go on for ever"
                : "the side that " + (side == Turn.MAX ? "maximizes" : "minimizes")
                        + " can keep the play going for ever from here";
        return at(model, goal, state, who + ", and then " + goal.name() + " has no value");
    }

    static KachimeException deadlock(Model model, Goal goal, int state) {
        return at(
                model,
                goal,
                state,
                "each side would rather wait here for the other to end the play, and if both wait for ever, "
                        + goal.name() + " has no value");
    }

    private static KachimeException at(Model model, Goal goal, int state, String message) {
        Successors successors = new Successors();
        model.expand(state, successors);
        List<Situation> situations = successors.kind == Successors.Kind.EVENT ? List.of() : model.situations(state);
        if (situations.isEmpty()) {
            return KachimeException.fault(goal.place(), message, REMEDY);
        }
        Map<String, String> shown = new LinkedHashMap<>();
        for (Map.Entry<Variable, Value> variable : situations.get(0).variables().entrySet()) {
            if (!variable.getKey().isTemporary()) {
                shown.put(variable.getKey().name(), variable.getValue().toString());
            }
        }
        return KachimeException.fault(situations.get(0).choose().place(), message, REMEDY)
                .withVariables(shown);
    }
}
