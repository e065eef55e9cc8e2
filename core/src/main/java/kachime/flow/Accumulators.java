package kachime.flow;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kachime.tree.Variable;

/** Finds the variables that loops only bring up to date, as a total or a peak, and that nothing else in a loop reads. */
public final class Accumulators {
    private Accumulators() {}

    public static Set<Variable> of(List<Step> steps) {
        Set<Variable> updated = new HashSet<>();
        Set<Variable> used = new HashSet<>();
        gather(steps, false, updated, used);
        updated.removeAll(used);
        return updated;
    }

    private static void gather(List<Step> steps, boolean inLoop, Set<Variable> updated, Set<Variable> used) {
        for (Step step : steps) {
            if (inLoop) {
                Set<Variable> reads = Steps.reads(step);
                if (step instanceof Step.Assign assign && reads.remove(assign.target())) {
                    updated.add(assign.target());
                }
                used.addAll(reads);
            }
            for (List<Step> body : step.bodies()) {
                gather(body, inLoop || step instanceof Step.Loop, updated, used);
            }
        }
    }
}
