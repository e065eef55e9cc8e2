package kachime.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import kachime.answer.Place;
import kachime.tree.Chance;
import kachime.tree.Edit;
import kachime.tree.Label;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A large roll or a large hand, dealt value by value in ascending order. A face's count is a binomial of the dice that
 * are left, and a card is taken with the share of the remaining cards that is still wanted.
 */
final class Dealing {
    /** So many results are quicker to go through one by one. */
    private static final double FEW_RESULTS = 2000;

    /** The value at hand, how many of it are dealt, and how many dice or cards were still to be dealt before it. */
    final Variable value;

    final Variable copies = Variable.temporary(Type.WHOLE);
    final Variable left = Variable.temporary(Type.WHOLE);
    final Variable result;
    /** How many are dealt in all. */
    final Node count;

    private final List<Step> start = new ArrayList<>();
    private final Node values;
    private final Node.@Nullable Constant cards;
    private final Place place;

    private Dealing(Variable result, Node count, Node values, Node.@Nullable Constant cards, Place place) {
        this.result = result;
        this.count = Compounds.fixed(count, start);
        this.values = Compounds.fixed(values, start);
        this.cards = cards;
        this.place = place;
        value = Variable.temporary(result.type().element());
    }

    /** Returns the dealing of a roll, unless it has few results. */
    static @Nullable Dealing ofRoll(Step.Draw roll, Ranges ranges) {
        return Regions.outcomes(roll, ranges) > FEW_RESULTS
                ? new Dealing(roll.result(), roll.inputs().get(0), roll.inputs().get(1), null, roll.place())
                : null;
    }

    /** Returns the dealing of a hand from a known deck that is not used again, unless it has few results. */
    static @Nullable Dealing ofHand(Step.Change draw, List<Step> before, Uses uses, Ranges ranges) {
        Step latest = null;
        for (Step step : before) {
            latest = Steps.writtenIn(List.of(step)).contains(draw.variable()) ? step : latest;
        }
        if (!(latest instanceof Step.Assign assign && assign.value() instanceof Node.Constant deck)
                || !draw.path().isEmpty()
                || uses.liveness().isLiveAfter(draw, draw.variable())) {
            return null;
        }
        List<Value> cards = deck.value().parts();
        Node count = Objects.requireNonNull(draw.operand());
        if (Regions.multisets((double) ranges.of(count).high(), new TreeSet<>(cards).size()) <= FEW_RESULTS) {
            return null;
        }
        Node.Constant list = new Node.Constant(
                new Value.Items(cards), new Type.ListOf(deck.type().element()));
        return new Dealing(Objects.requireNonNull(draw.result()), count, Nodes.whole(cards.size()), list, draw.place());
    }

    /** Tells whether at most one is dealt at a time. */
    boolean isSingle() {
        return cards != null;
    }

    /** Adds the whole deal, with steps to run first and steps to run for each value. */
    void addTo(List<Step> out, List<Step> first, List<Step> each) {
        Variable passed = Variable.temporary(Type.WHOLE);
        Label label = new Label();
        out.addAll(start);
        failIf(Nodes.test(Op.LESS, count, Nodes.whole(0)), out);
        failIf(Nodes.test(Op.LESS, values, cards == null ? Nodes.whole(1) : count), out);
        out.addAll(first);
        out.add(new Step.Assign(left, count));
        out.add(new Step.Assign(passed, Nodes.whole(0)));
        Node remaining = Nodes.widened(Nodes.arithmetic(Op.SUBTRACT, values, Nodes.read(passed)), Type.FRACTION);
        Node wanted = Nodes.widened(cards == null ? Nodes.whole(1) : Nodes.read(left), Type.FRACTION);
        Node share = Nodes.apply(Op.DIVIDE, Type.FRACTION, wanted, remaining);
        List<Step> body = new ArrayList<>();
        body.add(Steps.leaveIf(Nodes.test(Op.LESS_OR_EQUAL, Nodes.read(left), Nodes.whole(0)), label));
        body.add(Steps.leaveIf(Nodes.test(Op.GREATER_OR_EQUAL, Nodes.read(passed), values), label));
        if (cards == null) {
            body.add(new Step.Draw(copies, Chance.BINOMIAL, List.of(Nodes.read(left), share), place));
            body.add(new Step.Assign(value, Nodes.arithmetic(Op.ADD, Nodes.read(passed), Nodes.whole(1))));
        } else {
            Variable taken = Variable.temporary(Type.YES_NO);
            body.add(new Step.Draw(taken, Chance.CHANCE, List.of(share), place));
            body.add(new Step.Assign(copies, Nodes.oneIf(Nodes.read(taken))));
            body.add(new Step.Assign(value, Nodes.apply(Op.INDEX, value.type(), cards, Nodes.read(passed))));
        }
        body.add(Steps.add(passed, Nodes.whole(1)));
        body.addAll(each);
        body.add(new Step.Assign(left, Nodes.arithmetic(Op.SUBTRACT, Nodes.read(left), Nodes.read(copies))));
        out.add(new Step.Loop(label, body, true, place));
    }

    private void failIf(Node condition, List<Step> out) {
        out.add(Steps.when(condition, new Step.Fail(List.of(), place)));
    }

    /** Adds the deal of a hand that is kept whole. Each hand then has one way to it, and no state holds the deck. */
    void addHandTo(List<Step> out) {
        Step keep = Steps.edit(Edit.ADD, result, Nodes.read(value), null);
        addTo(
                out,
                List.of(new Step.Assign(result, Nodes.blank(result.type()))),
                List.of(Steps.when(Nodes.test(Op.GREATER, Nodes.read(copies), Nodes.whole(0)), keep)));
    }
}
