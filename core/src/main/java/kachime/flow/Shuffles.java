package kachime.flow;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import kachime.base.Limits;
import kachime.tree.Chance;
import kachime.tree.Edit;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import kachime.value.Type;
import org.jspecify.annotations.Nullable;

/** Leaves a shuffled list in ascending order for as long as nothing looks at it, and draws each card when it is turned. */
final class Shuffles {
    private Shuffles() {}

    static List<Step> defer(List<Step> steps, List<Variable> atEnd) {
        Set<Variable> decks = new LinkedHashSet<>();
        for (Step step : Steps.all(steps)) {
            if (isShuffle(step)) {
                decks.add(step.outputs().get(0));
            }
        }
        List<Step> deferred = steps;
        for (Variable deck : decks) {
            Uses uses = new Uses(deferred, atEnd);
            if (uses.isSeen(deck)) {
                continue;
            }
            if (isOnlyDealt(deck, deferred, uses)) {
                deferred = dealing(deck, deferred);
            } else if (uses.writes(deck).size() == 1) {
                deferred = isOnlyWalked(deck, deferred, uses) ? walking(deck, deferred) : onlyTop(deck, deferred, uses);
            }
        }
        return deferred;
    }

    private static boolean isShuffle(Step step) {
        return step instanceof Step.Draw draw && draw.chance() == Chance.SHUFFLE;
    }

    private static boolean isPop(Step step, Variable deck) {
        return step instanceof Step.Change change
                && change.variable() == deck
                && change.path().isEmpty()
                && (change.edit() == Edit.POP || change.edit() == Edit.POP_FRONT);
    }

    /** Tells whether one step comes after another in the same list: straight after, or at any distance. */
    private static boolean follows(List<Step> steps, Step first, @Nullable Step second) {
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) == first) {
                for (Step later : steps.subList(i + 1, steps.size())) {
                    if (second == null || later == second) {
                        return second != null
                                || (isShuffle(later) && later.outputs().equals(first.outputs()));
                    }
                }
            }
            for (List<Step> body : steps.get(i).bodies()) {
                if (follows(body, first, second)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isOnlyDealt(Variable deck, List<Step> steps, Uses uses) {
        for (Step step : uses.writes(deck)) {
            boolean shuffledNext = step instanceof Step.Assign && follows(steps, step, null);
            if (!isShuffle(step) && !isPop(step, deck) && !shuffledNext) {
                return false;
            }
        }
        for (Step step : uses.reads(deck)) {
            for (Node input : step.inputs()) {
                if (Uses.showsOrder(input, deck, !isShuffle(step))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static Step sorted(Step.Draw shuffle) {
        return new Step.Assign(
                shuffle.result(),
                Nodes.apply(Op.SORTED, shuffle.result().type(), shuffle.inputs().get(0)));
    }

    private static List<Step> dealing(Variable deck, List<Step> steps) {
        return Steps.rewrite(steps, (step, out) -> {
            if (isPop(step, deck)) {
                Step.Change pop = (Step.Change) step;
                out.add(new Step.Change(Edit.DRAW, deck, List.of(), null, pop.result(), pop.place()));
            } else {
                out.add(isShuffle(step) && step.outputs().contains(deck) ? sorted((Step.Draw) step) : step);
            }
        });
    }

    private static boolean isOnlyWalked(Variable deck, List<Step> steps, Uses uses) {
        List<Step> reads = uses.reads(deck);
        return reads.size() == 1
                && reads.get(0) instanceof Step.For walk
                && Nodes.isRead(walk.list(), deck)
                && follows(steps, uses.writes(deck).get(0), walk);
    }

    private static List<Step> walking(Variable deck, List<Step> steps) {
        return Steps.rewrite(dealing(deck, steps), (step, out) -> {
            if (step instanceof Step.For walk && Nodes.isRead(walk.list(), deck)) {
                List<Step> turn = List.of(
                        Steps.leaveIf(Nodes.test(Op.EQUAL, Nodes.length(walk.list()), Nodes.whole(0)), walk.label()),
                        new Step.Change(Edit.DRAW, deck, List.of(), null, walk.variable(), walk.place()));
                out.add(new Step.Loop(walk.label(), Nodes.joined(turn, walk.body()), true, walk.place()));
            } else {
                out.add(step);
            }
        });
    }

    /** Draws no more cards than constant indexes and {@code take}s can reach. */
    private static List<Step> onlyTop(Variable deck, List<Step> steps, Uses uses) {
        long deepest = 0;
        for (Step step : uses.reads(deck)) {
            for (Node input : step.inputs()) {
                deepest = Math.max(deepest, depth(input, deck, Limits.LIST_LENGTH));
            }
        }
        Node top = Nodes.whole(deepest);
        if (deepest >= Limits.LIST_LENGTH) {
            return steps;
        }
        List<Step> drawing = Steps.rewrite(steps, (step, out) -> {
            if (isShuffle(step) && step.outputs().contains(deck)) {
                Compounds.shuffle((Step.Draw) step, top, out);
            } else {
                out.add(step);
            }
        });
        return Steps.mapInputs(drawing, input -> withoutTake(input, deck, top));
    }

    /** Returns how many of the deck's cards a node needs, if {@code wanted} of its own elements are. */
    private static long depth(Node node, Variable deck, long wanted) {
        if (node instanceof Node.Read read) {
            return read.variable() == deck ? wanted : 0;
        }
        List<Node> parts = Nodes.parts(node);
        if (node instanceof Node.Apply apply
                && parts.size() == 2
                && parts.get(1) instanceof Node.Constant constant
                && constant.type() == Type.WHOLE
                && Range.of(constant.value()).within(0, Limits.LIST_LENGTH)) {
            long count = constant.value().word();
            return depth(
                    parts.get(0),
                    deck,
                    switch (apply.op()) {
                        case INDEX -> count + 1;
                        case TAKE -> Math.min(count, wanted);
                        case DROP -> count + wanted;
                        default -> Limits.LIST_LENGTH;
                    });
        }
        long deepest = 0;
        for (Node part : parts) {
            deepest = Math.max(deepest, depth(part, deck, Limits.LIST_LENGTH));
        }
        return deepest;
    }

    /** Taking all the cards that were drawn is a plain copy, which counters can stand in for. */
    private static Node withoutTake(Node node, Variable deck, Node top) {
        List<Node> parts = Nodes.parts(node);
        boolean whole = Nodes.is(node, Op.TAKE)
                && Nodes.isRead(parts.get(0), deck)
                && Objects.equals(Nodes.numberOf(parts.get(1)), Nodes.numberOf(top));
        return whole ? parts.get(0) : Nodes.withParts(node, part -> withoutTake(part, deck, top));
    }
}
