package kachime.flow;

import java.util.List;
import java.util.Objects;
import kachime.base.Limits;
import kachime.tree.Chance;
import kachime.tree.Edit;
import kachime.tree.Label;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import kachime.value.Type;

/** Spells loops over lists, and events that are many events, in simpler steps. States then merge between them. */
final class Compounds {
    private Compounds() {}

    /** {@code exploring} also spells shuffles, in a way that keeps their odds but not their use of the stream. */
    static List<Step> spell(List<Step> steps, boolean exploring) {
        return Steps.rewrite(steps, (step, out) -> {
            if (step instanceof Step.For walk) {
                ForLoops.spell(walk, out);
            } else if (step instanceof Step.Change change && change.edit() == Edit.DRAW_MANY) {
                drawMany(change, out);
            } else if (step instanceof Step.Draw draw && draw.chance() == Chance.EXPLODING) {
                explode(draw, out);
            } else if (step instanceof Step.Draw draw && draw.chance() == Chance.SHUFFLE && exploring) {
                shuffle(draw, Nodes.whole(Limits.LIST_LENGTH), out);
            } else if (step instanceof Step.Draw draw && draw.chance() == Chance.PICK_WEIGHTED) {
                out.add(draw.map(Constants::listed, body -> body));
            } else {
                out.add(step);
            }
        });
    }

    private static void drawMany(Step.Change change, List<Step> out) {
        Variable drawn = Objects.requireNonNull(change.result());
        Variable card = Variable.temporary(drawn.type().element());
        // The path may read the bag, so it is fixed before the first card goes.
        List<Node> path = Nodes.each(change.path(), index -> fixed(index, out));
        Node count = fixed(Objects.requireNonNull(change.operand()), out);
        out.add(new Step.Check(Targets.read(change.variable(), path, change.place())));
        out.add(new Step.Assign(drawn, Nodes.blank(drawn.type())));
        List<Step> one = List.of(
                new Step.Change(Edit.DRAW, change.variable(), path, null, card, change.place()),
                Steps.edit(Edit.ADD, drawn, Nodes.read(card), null));
        ForLoops.times(count, one, change.place(), out);
    }

    static Node fixed(Node value, List<Step> out) {
        if (value instanceof Node.Constant) {
            return value;
        }
        Variable saved = Variable.temporary(value.type());
        out.add(new Step.Assign(saved, value));
        return Nodes.read(saved);
    }

    private static void explode(Step.Draw draw, List<Step> out) {
        Node sides = draw.inputs().get(1);
        Variable face = Variable.temporary(Type.WHOLE);
        Label die = new Label();
        List<Step> throwOnce = List.of(
                new Step.Draw(face, Chance.DICE, List.of(Nodes.whole(1), sides), draw.place()),
                Steps.add(draw.result(), Nodes.read(face)),
                Steps.leaveIf(Nodes.test(Op.LESS, Nodes.read(face), sides), die));
        out.add(new Step.Assign(draw.result(), Nodes.whole(0)));
        // Finite with probability 1, which is all that leaving it out asks for.
        ForLoops.times(
                draw.inputs().get(0), List.of(new Step.Loop(die, throwOnce, true, draw.place())), draw.place(), out);
    }

    /** Spells a shuffle as draws, of at most so many cards. */
    static void shuffle(Step.Draw draw, Node most, List<Step> out) {
        Type type = draw.result().type();
        Variable rest = Variable.temporary(type);
        Variable card = Variable.temporary(type.element());
        out.add(new Step.Assign(rest, Nodes.apply(Op.SORTED, type, draw.inputs().get(0))));
        out.add(new Step.Assign(draw.result(), Nodes.blank(type)));
        List<Step> one = List.of(
                new Step.Change(Edit.DRAW, rest, List.of(), null, card, draw.place()),
                Steps.edit(Edit.PUSH, draw.result(), Nodes.read(card), null));
        ForLoops.times(Nodes.arithmetic(Op.MIN, Nodes.length(Nodes.read(rest)), most), one, draw.place(), out);
    }
}
