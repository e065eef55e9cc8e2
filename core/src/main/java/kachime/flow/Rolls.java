package kachime.flow;

import java.util.ArrayList;
import java.util.List;
import kachime.answer.Fraction;
import kachime.tree.Chance;
import kachime.tree.Edit;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import org.jspecify.annotations.Nullable;

/** Turns {@code [d6 for _ in 1..n]} into {@code roll(n, 6)} where nothing looks at the order of the dice. */
final class Rolls {
    private Rolls() {}

    static List<Step> gather(List<Step> steps, List<Variable> atEnd) {
        return gather(steps, new Uses(steps, atEnd));
    }

    private static List<Step> gather(List<Step> steps, Uses uses) {
        List<Step> out = new ArrayList<>();
        for (Step step : steps) {
            Step.Draw roll = step instanceof Step.For walk ? asRoll(walk) : null;
            if (roll != null
                    && !out.isEmpty()
                    && empties(out.get(out.size() - 1), roll.result())
                    && isUnordered(roll.result(), 2, uses)) {
                out.set(out.size() - 1, roll);
            } else {
                out.add(step.bodies().isEmpty() ? step : step.map(node -> node, body -> gather(body, uses)));
            }
        }
        return out;
    }

    private static Step.@Nullable Draw asRoll(Step.For walk) {
        List<Step> body = walk.body();
        if (body.size() != 2
                || !(body.get(0) instanceof Step.Draw die && die.result().isTemporary())
                || !(body.get(1) instanceof Step.Change push
                        && push.edit() == Edit.PUSH
                        && push.path().isEmpty())
                || !Nodes.isRead(push.inputs().get(0), die.result())
                || !Nodes.isRange(walk.list())) {
            return null;
        }
        Node first = die.inputs().get(0);
        List<Node> ends = die.chance() == Chance.PICK && Nodes.is(first, Op.RANGE) ? Nodes.parts(first) : List.of();
        ends = die.chance() == Chance.DICE ? die.inputs() : ends;
        Fraction sides = ends.isEmpty() || !Fraction.ONE.equals(Nodes.numberOf(ends.get(0)))
                ? null
                : Nodes.numberOf(ends.get(1));
        Node dice = Nodes.length(Constants.listed(walk.list()));
        return sides == null || sides.signum() <= 0 || !(dice instanceof Node.Constant)
                ? null
                : new Step.Draw(push.variable(), Chance.ROLL, List.of(dice, ends.get(1)), die.place());
    }

    private static boolean empties(Step step, Variable list) {
        return step instanceof Step.Assign assign
                && assign.target() == list
                && assign.value() instanceof Node.Constant constant
                && constant.value().parts().isEmpty();
    }

    /** Tells whether a list is written only so often, and neither it nor a copy shows its order. */
    private static boolean isUnordered(Variable list, int writes, Uses uses) {
        if (uses.writes(list).size() != writes || uses.isSeen(list)) {
            return false;
        }
        for (Step step : uses.reads(list)) {
            if (step instanceof Step.Assign copy && Nodes.isRead(copy.value(), list)) {
                if (!isUnordered(copy.target(), 1, uses)) {
                    return false;
                }
                continue;
            }
            for (Node input : step.inputs()) {
                if (Uses.showsOrder(input, list, true)) {
                    return false;
                }
            }
        }
        return true;
    }
}
