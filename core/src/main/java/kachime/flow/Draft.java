package kachime.flow;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kachime.tree.Variable;

/**
 * The steps that bear on some reports, with as little left in the state as can be.
 *
 * @param held the variables that some state holds
 */
record Draft(
        List<Step> steps,
        List<Readout> readouts,
        List<Variable> gains,
        Map<Variable, Range> windows,
        Set<Variable> held,
        Ranges ranges) {

    static final Draft EMPTY = new Draft(List.of(), List.of(), List.of(), Map.of(), Set.of(), new Ranges(false));

    /** What a draft is for. */
    enum Use {
        /** Best play: a tally has a constant slope, and variables keep their values where they can. */
        GOAL,
        CHAIN,
        CHAIN_WITHOUT_TALLIES,
        /** Finding the way to a fault: each event stays as it is written. */
        WITNESS
    }

    static Draft of(List<Step> settled, List<Readout> asked, Use use) {
        List<Variable> atEnd = Readout.variables(asked);
        List<Step> steps = use == Use.WITNESS ? Compounds.spell(settled, true) : counted(settled, atEnd);
        Ranges ranges = RangeAnalysis.of(steps, Map.of(), Map.of());
        steps = Liveness.slice(steps, atEnd, new Faults(steps, ranges), use == Use.WITNESS);
        List<Readout> readouts = new ArrayList<>();
        List<Variable> gains = new ArrayList<>();
        Set<Variable> candidates = use == Use.GOAL || use == Use.CHAIN ? Tallies.candidates(steps, asked) : Set.of();
        for (Readout plain : asked) {
            Readout readout = plain.within(ranges.hull(plain.value()));
            Tallies.Found found = Tallies.find(steps, readout, gains.size(), candidates, ranges, use == Use.GOAL);
            if (found != null) {
                steps = found.steps();
                gains.add(found.gain());
            }
            readouts.add(found == null ? readout : found.readout());
        }
        atEnd = atEnd(readouts, gains);
        if (!gains.isEmpty()) {
            ranges = RangeAnalysis.of(steps, anyOf(gains), Map.of());
            steps = Liveness.slice(steps, atEnd, new Faults(steps, ranges), false);
        }
        Set<Variable> held = held(steps, Liveness.of(steps, atEnd));
        held.removeAll(gains);
        Map<Variable, Range> windows = Saturation.windows(steps, atEnd, ranges, use == Use.GOAL);
        windows.keySet().retainAll(held);
        return new Draft(steps, readouts, gains, windows, held, ranges);
    }

    /** Spells the steps out, and keeps of each list no more than is read. */
    private static List<Step> counted(List<Step> settled, List<Variable> atEnd) {
        List<Step> steps = Counters.fold(Shuffles.defer(settled, atEnd), atEnd);
        steps = Pool.count(Rolls.gather(steps, atEnd), atEnd);
        return Counters.fold(Compounds.spell(steps, true), atEnd);
    }

    private static List<Variable> atEnd(List<Readout> readouts, List<Variable> gains) {
        return Nodes.joined(Readout.variables(readouts), gains);
    }

    static Map<Variable, Range> anyOf(List<Variable> variables) {
        Map<Variable, Range> any = new LinkedHashMap<>();
        for (Variable variable : variables) {
            any.put(variable, Range.ANY);
        }
        return any;
    }

    private static Set<Variable> held(List<Step> steps, Liveness liveness) {
        Set<Variable> held = new LinkedHashSet<>();
        for (Step step : Steps.all(steps)) {
            if (step.branches() || (step instanceof Step.Loop loop && !loop.finite())) {
                held.addAll(liveness.before(step));
            }
        }
        return held;
    }

    /**
     * Returns what tells drafts with the same states from others: the variables in them, and which of those saturate.
     * Only the {@code common} temporaries count, as each draft makes further ones of its own.
     */
    Set<List<Object>> signature(Set<Variable> common) {
        Set<List<Object>> signature = new HashSet<>();
        for (Variable variable : held) {
            if (!variable.isTemporary() || common.contains(variable)) {
                boolean cut =
                        windows.containsKey(variable) && !ranges.hull(variable).isBounded();
                Range window = cut ? windows.get(variable) : null;
                signature.add(List.of(
                        variable,
                        window != null && window.low() != Long.MIN_VALUE,
                        window != null && window.high() != Long.MAX_VALUE));
            }
        }
        return signature;
    }

    Plan plan(boolean summaries) {
        List<Variable> atEnd = atEnd(readouts, gains);
        List<Step> summarised = summaries ? Regions.summarise(steps, Liveness.of(steps, atEnd), ranges) : steps;
        return Plan.of(Saturation.clamp(summarised, windows), anyOf(gains), atEnd, this);
    }
}
