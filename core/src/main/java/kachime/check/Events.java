package kachime.check;

import java.util.List;
import java.util.Objects;
import kachime.base.Limits;
import kachime.syntax.DiceNotation;
import kachime.syntax.Token;
import kachime.tree.Chance;
import kachime.tree.Node;
import kachime.value.Type;

/** Checks the random events. */
final class Events {
    private final Pass pass;

    Events(Pass pass) {
        this.pass = pass;
    }

    /** Notes that chance has a part in the current stretch. */
    void happen(Token at) {
        if (pass.effects.chance == null) {
            pass.effects.chance = at;
        }
    }

    private Typed event(Chance chance, Type type, Token at, Typed... operands) {
        happen(at);
        Typed cutShort = Typed.cutShort(List.of(operands));
        if (cutShort != null) {
            return cutShort;
        }
        Node event = new Node.Event(chance, Typed.nodes(List.of(operands)), Types.ground(type), at.place());
        return Types.isUnknown(type) ? Typed.never(event, at) : new Typed(event, type);
    }

    Typed dice(Token at) {
        DiceNotation dice = Objects.requireNonNull(DiceNotation.parse(at.text()));
        if (dice.count() > Limits.DICE) {
            throw at.limit("this rolls more than " + Limits.DICE + " dice", "Roll fewer.");
        }
        if (dice.sides() == Long.MAX_VALUE) {
            throw at.limit("this die has too many sides", "Use one with at most 18 digits.");
        }
        if (dice.sides() == 0) {
            throw at.error(
                    "a die needs at least one side",
                    "Write `d6`, for example. `d` and digits always mean dice, never a name.");
        }
        if (dice.kept() > dice.count()) {
            throw at.error(
                    "`" + at.text() + "` keeps more dice than it rolls",
                    "The number after `kh` or `kl` is how many count.");
        }
        if (dice.explodes() && dice.sides() == 1) {
            throw at.error("a die with one side would explode for ever", "Give it two sides or more.");
        }
        Typed count = Typed.whole(dice.count());
        Typed sides = Typed.whole(dice.sides());
        if (dice.kept() < dice.count()) {
            return event(
                    dice.lowest() ? Chance.KEEP_LOWEST : Chance.KEEP_HIGHEST,
                    Type.WHOLE,
                    at,
                    count,
                    sides,
                    Typed.whole(dice.kept()));
        }
        return event(dice.explodes() ? Chance.EXPLODING : Chance.DICE, Type.WHOLE, at, count, sides);
    }

    Typed chance(BuiltIns.Arguments arguments) {
        return event(Chance.CHANCE, Type.YES_NO, arguments.at, arguments.probability(0));
    }

    Typed pick(BuiltIns.Arguments arguments) {
        if (arguments.values.size() == 1) {
            return event(Chance.PICK, arguments.container(0).element(), arguments.at, arguments.container(0));
        }
        Typed list = arguments.list(0);
        Typed weights = pass.conversions.list(arguments.numbers(1), "`pick`", arguments.at(1));
        return event(Chance.PICK_WEIGHTED, list.element(), arguments.at, list, weights);
    }

    /** {@code dice} or {@code roll}. */
    Typed pool(BuiltIns.Arguments arguments) {
        boolean faces = arguments.at.text().equals("roll");
        Type type = faces ? new Type.ListOf(Type.WHOLE) : Type.WHOLE;
        return event(faces ? Chance.ROLL : Chance.DICE, type, arguments.at, arguments.whole(0), arguments.whole(1));
    }

    Typed binomial(BuiltIns.Arguments arguments) {
        return event(Chance.BINOMIAL, Type.WHOLE, arguments.at, arguments.whole(0), arguments.probability(1));
    }

    Typed shuffle(BuiltIns.Arguments arguments) {
        Typed list = arguments.list(0);
        return event(Chance.SHUFFLE, list.type(), arguments.at, list);
    }
}
