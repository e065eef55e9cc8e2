package kachime.interpret;

import java.util.Collections;
import java.util.List;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.base.Limits;
import kachime.tree.Node;
import kachime.value.Value;

/** Does one {@link Node.Change}: makes the variable's next value, and keeps what the change gives. */
final class Edits {
    private final Node.Change node;
    private final Place place;
    private final Value operand;
    private final Luck luck;
    private Value given = Walker.NOTHING;

    Edits(Node.Change node, Value operand, Luck luck) {
        this.node = node;
        this.place = node.place();
        this.operand = operand;
        this.luck = luck;
    }

    /** Returns what was popped, removed or drawn. */
    Value given() {
        return given;
    }

    /** Returns {@code whole} with the change made where the path leads. */
    Value apply(Value whole, List<Value> path) {
        if (path.isEmpty()) {
            return edited(whole);
        }
        int at = Faults.index(path.get(0), whole.parts().size(), place);
        Value part = apply(whole.parts().get(at), path.subList(1, path.size()));
        List<Value> parts = Rope.replace(whole.parts(), at, at + 1, List.of(part));
        return whole instanceof Value.Fields record
                ? new Value.Fields(record.name(), record.fields(), parts)
                : new Value.Items(parts);
    }

    private Value edited(Value target) {
        return switch (node.edit()) {
            case SET -> operand;
            case PUSH -> new Value.Items(Rope.join(roomy(target), List.of(operand)));
            case POP ->
                removed(filled(target, "pop from this list"), target.parts().size() - 1);
            case POP_FRONT -> removed(filled(target, "pop from this list"), 0);
            case REMOVE_AT ->
                removed(target.parts(), Faults.index(operand, target.parts().size(), place));
            case ADD -> new Value.Bag(inserted(roomy(target), operand));
            case REMOVE -> removedFromBag(target);
            case DRAW -> {
                List<Value> cards = filled(target, "draw from this bag");
                given = luck.outcome(Picks.among(cards, name() + ".draw()", node.type(), place));
                yield new Value.Bag(without(cards, List.of(given)));
            }
            case DRAW_MANY -> {
                given = luck.outcome(new Cards.Hand(target, handSize(target), name(), node.type(), place));
                yield new Value.Bag(without(target.parts(), given.parts()));
            }
        };
    }

    private String name() {
        return (node.variable().isTemporary() ? "bag" : node.variable().name())
                + (node.path().isEmpty() ? "" : "[...]");
    }

    private List<Value> roomy(Value target) {
        if (target.parts().size() >= Limits.LIST_LENGTH) {
            throw Faults.listTooLong(place);
        }
        return target.parts();
    }

    private List<Value> filled(Value target, String action) {
        if (target.parts().isEmpty()) {
            throw Faults.empty(place, action);
        }
        return target.parts();
    }

    private Value removed(List<Value> list, int at) {
        given = list.get(at);
        return new Value.Items(Rope.replace(list, at, at + 1, List.of()));
    }

    private Value removedFromBag(Value bag) {
        List<Value> left = without(bag.parts(), List.of(operand));
        if (left.size() == bag.parts().size()) {
            throw KachimeException.fault(
                    place,
                    "cannot remove " + Faults.shown(operand) + ": it is not in " + Faults.shown(bag),
                    "Test for it with `in` first.");
        }
        return new Value.Bag(left);
    }

    private int handSize(Value bag) {
        long count = Faults.count(operand, place, "the number of cards to draw");
        if (count > bag.parts().size()) {
            throw KachimeException.fault(
                    place,
                    "cannot draw " + count + " from a bag that holds "
                            + bag.parts().size(),
                    "Draw at most what is left, as in `b.draw(min(n, len(b)))`.");
        }
        return (int) count;
    }

    /** Returns an ascending list with one more element. */
    static List<Value> inserted(List<Value> ascending, Value element) {
        int found = Collections.binarySearch(ascending, element);
        int at = found >= 0 ? found : -found - 1;
        return Rope.replace(ascending, at, at, List.of(element));
    }

    /** Returns an ascending list less one copy of each of these elements that it holds. */
    static List<Value> without(List<Value> ascending, List<Value> elements) {
        List<Value> left = ascending;
        for (Value element : elements) {
            int at = Collections.binarySearch(left, element);
            if (at >= 0) {
                left = Rope.replace(left, at, at + 1, List.of());
            }
        }
        return left;
    }
}
