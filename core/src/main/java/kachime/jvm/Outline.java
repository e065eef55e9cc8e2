package kachime.jvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import kachime.flow.Step;
import kachime.flow.Steps;
import kachime.tree.Node;
import kachime.tree.Variable;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** Cuts a long play into parts that are each small enough to be one method. A placeholder stands for each call. */
final class Outline {
    private final int largest;
    private final IdentityHashMap<Step, List<Step>> parts = new IdentityHashMap<>();
    private final List<Step> root;
    private final Set<Variable> shared = new HashSet<>();

    /** Outlines steps into parts of at most this weight; the root also reads {@code atEnd}. */
    Outline(List<Step> steps, List<Variable> atEnd, int largest) {
        this.largest = largest;
        root = shrink(steps, largest);
        Set<Variable> met = Statements.variables(root);
        met.addAll(atEnd);
        for (List<Step> part : parts.values()) {
            for (Variable variable : Statements.variables(part)) {
                if (!met.add(variable)) {
                    shared.add(variable);
                }
            }
        }
    }

    boolean isWhole() {
        return parts.isEmpty();
    }

    List<Step> root() {
        return root;
    }

    /** Returns the steps that a placeholder stands for, or null for any other step. */
    @Nullable
    List<Step> part(Step step) {
        return parts.get(step);
    }

    /** Returns the variables of a part that no other mentions. */
    Set<Variable> locals(List<Step> part) {
        Set<Variable> locals = Statements.variables(part);
        locals.removeAll(shared);
        return locals;
    }

    private static int weight(List<Step> steps) {
        int weight = 0;
        for (Step step : steps) {
            weight += Steps.weight(step);
        }
        return weight;
    }

    private List<Step> shrink(List<Step> steps, int limit) {
        if (weight(steps) <= limit) {
            return steps;
        }
        List<Step> calls = new ArrayList<>();
        List<Step> part = new ArrayList<>();
        int weight = 0;
        for (Step step : steps) {
            Step small =
                    Steps.weight(step) > largest ? step.map(node -> node, body -> shrink(body, largest / 2)) : step;
            if (weight + Steps.weight(small) > largest && !part.isEmpty()) {
                calls.add(call(part));
                part = new ArrayList<>();
                weight = 0;
            }
            part.add(small);
            weight += Steps.weight(small);
        }
        calls.add(call(part));
        return shrink(calls, limit);
    }

    private Step call(List<Step> part) {
        Step placeholder = new Step.Signal(
                Step.Signal.Kind.STEP, 0, Collections.nCopies(8, new Node.Constant(Value.of(true), Type.YES_NO)));
        parts.put(placeholder, part);
        return placeholder;
    }
}
