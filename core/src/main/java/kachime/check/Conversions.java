package kachime.check;

import java.util.ArrayList;
import java.util.List;
import kachime.answer.KachimeException;
import kachime.syntax.Expression;
import kachime.syntax.Token;
import kachime.tree.Label;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import kachime.value.Type;
import kachime.value.Value;

/** Checks that an operand has the type that its place wants, and converts it to exactly that type. */
final class Conversions {
    private final Pass pass;

    Conversions(Pass pass) {
        this.pass = pass;
    }

    /** Converts to a type that is at least as wide. */
    Typed widen(Typed from, Type to, Token at) {
        if (from.isNever()) {
            return from;
        }
        if (Types.same(from.node().type(), Types.ground(to))) {
            return new Typed(from.node(), to);
        }
        Value value = from.value();
        boolean empty = value != null && Types.isContainer(to) && value.parts().isEmpty();
        if (value != null && (empty || !Types.losesExactness(from.type(), to))) {
            return Typed.constant(value, to);
        }
        if (Types.contains(from.type(), Types.UNKNOWN) && value == null) {
            return rebuild(from, to, at);
        }
        return pass.constants.apply(Op.CONVERT, List.of(from), to, at);
    }

    List<Typed> widen(List<Typed> values, Type to, Token at) {
        List<Typed> widened = new ArrayList<>(values.size());
        for (Typed value : values) {
            widened.add(widen(value, to, at));
        }
        return widened;
    }

    /** Converts a value that holds lists which are always empty. Those may change type in ways that numbers cannot. */
    private Typed rebuild(Typed from, Type to, Token at) {
        List<Node> statements = new ArrayList<>();
        if (from.type() instanceof Type.RecordOf record) {
            Typed kept = from.sharedBy(statements);
            List<Typed> fields = new ArrayList<>();
            for (int i = 0; i < record.types().size(); i++) {
                fields.add(
                        widen(pass.records.field(kept, i, at), Types.parts(to).get(i), at));
            }
            return pass.constants.apply(Op.RECORD, fields, to, at).after(statements);
        }
        if (Types.isUnknown(from.element())) {
            return Lists.empty(to).after(List.of(from.dropped().node()));
        }
        Variable result = Lists.start(to, statements);
        Variable element = Variable.temporary(from.node().type().element());
        Typed converted = widen(new Typed(new Node.Read(element), from.element()), to.element(), at);
        statements.add(new Node.For(new Label(), element, from.node(), Lists.push(result, converted, at), at.place()));
        return new Typed(new Node.Read(result), to).after(statements);
    }

    /** The one type of two things that must agree; {@code what} names them, as in "the branches". */
    static Type join(Type first, Type second, Token at, String what) {
        Type joined = Types.join(first, second);
        if (joined == null) {
            throw at.error(
                    what + " must have one type, but here are " + Types.describe(first) + " and "
                            + Types.describe(second),
                    mismatch(first, second, "Change one of them."));
        }
        return joined;
    }

    /** The way out where two types do not agree. */
    static String mismatch(Type first, Type second, String otherwise) {
        if ((Types.isYesNo(first) && Types.isNumeric(second)) || (Types.isNumeric(first) && Types.isYesNo(second))) {
            return "A yes/no is not a number. `if c { 1 } else { 0 }` makes one of it, and `x != 0` leads back.";
        }
        if (Types.isContainer(first) && Types.isContainer(second) && first.getClass() != second.getClass()) {
            return "`bag(xs)` makes a bag of a list, and `sorted(b)` a list of a bag.";
        }
        if ((first instanceof Type.EnumOf && second.isNumber())
                || (first.isNumber() && second instanceof Type.EnumOf)) {
            return "A member is not a number. It may index a list of values, as in `[1, 2, 3][card]`.";
        }
        return otherwise;
    }

    static KachimeException wrong(Typed found, Type wanted, String needs, Token at, String otherwise) {
        return at.error(
                needs + ", but this is " + Types.describe(found.type()), mismatch(found.type(), wanted, otherwise));
    }

    /** Checks a condition. */
    Typed condition(Expression expression) {
        Typed typed = pass.value(expression);
        if (typed.isNever() || Types.isYesNo(typed.type())) {
            return typed;
        }
        String name = expression instanceof Expression.Name ? expression.at().text() : "x";
        String hint = "Compare it with something, as in `" + name + " == …`.";
        if (Types.isNumeric(typed.type())) {
            hint = "Compare it, as in `" + name + " != 0` or `" + name + " > 0`. If it is a probability, write `chance("
                    + name + ")`.";
        } else if (Types.isContainer(typed.type())) {
            hint = "To ask whether it holds anything, write `len(" + name + ") > 0`.";
        }
        throw expression.at().error("a condition must be yes or no, but this is " + Types.describe(typed.type()), hint);
    }

    /** Requires a number or a real. */
    static Typed numeric(Typed typed, String user, Token at) {
        if (!typed.isNever() && !Types.isNumeric(typed.type())) {
            String hint = Types.isContainer(typed.type())
                    ? "Use `sum`, `len` or an element, or treat each element in turn: `[2 * x for x in xs]`."
                    : "Use a number here.";
            throw wrong(typed, Type.WHOLE, user + " needs a number", at, hint);
        }
        return typed;
    }

    /** Converts to a whole number. For a fraction that is a fault when it is reached, unless its value is whole. */
    Typed whole(Typed typed, String user, Token at) {
        if (numeric(typed, user, at).isNever() || Types.isWhole(typed.type())) {
            return typed;
        }
        if (Types.isReal(typed.type())) {
            throw at.error(
                    user + " needs a whole number, but this is a real", "Round it with `floor`, `ceil` or `round`.");
        }
        Value value = typed.value();
        if (value != null && Constants.fitsWord(value.number())) {
            return Typed.constant(value, Type.WHOLE);
        }
        return new Typed(new Node.Apply(Op.CONVERT, List.of(typed.node()), Type.WHOLE, at.place()), Type.WHOLE);
    }

    /** Converts a whole number or a member to a position in a list. */
    Typed position(Typed typed, Token at) {
        return typed.type() instanceof Type.EnumOf
                ? pass.constants.apply(Op.CONVERT, List.of(typed), Type.WHOLE, at)
                : whole(typed, "an index", at);
    }

    /** Converts to a fraction, unless it is a real. */
    Typed probability(Typed typed, String user, Token at) {
        return Types.isReal(numeric(typed, user, at).type()) ? typed : widen(typed, Type.FRACTION, at);
    }

    /** Requires a list or a bag. */
    static Typed container(Typed typed, String user, Token at) {
        if (!typed.isNever() && !Types.isContainer(typed.type())) {
            String hint = typed.type().isNumber()
                    ? "Write a range such as `1..n`, or a list such as `[a, b]`."
                    : "Write a list, such as `[a, b]`.";
            throw at.error(user + " needs a list or a bag, but this is " + Types.describe(typed.type()), hint);
        }
        return typed;
    }

    /** Requires a list, or converts a bag to its ascending list. */
    Typed list(Typed typed, String user, Token at) {
        return container(typed, user, at).type() instanceof Type.BagOf bag
                ? pass.constants.apply(Op.CONVERT, List.of(typed), new Type.ListOf(bag.element()), at)
                : typed;
    }

    /** Widens the elements of a list or a bag. A bag cannot hold reals, so it becomes a list for those. */
    Typed withElement(Typed container, Type element, Token at) {
        if (container.isNever()) {
            return container;
        }
        Typed fitting = Types.fitsInBag(element) ? container : list(container, "this", at);
        return widen(fitting, Types.withElement(fitting.type(), element), at);
    }

    static Type ordered(Type type, String user, Token at) {
        if (!Types.isOrdered(type)) {
            throw at.error(
                    "bags have no order, so " + user + " cannot compare them",
                    "Compare `sorted(b)`, `len(b)` or `sum(b)`.");
        }
        return type;
    }

    static void requireFitsInBag(Type element, Token at) {
        if (!Types.fitsInBag(element)) {
            throw at.error(
                    "a bag cannot hold " + Types.describe(element)
                            + (element instanceof Type.RecordOf ? " with lists or reals in it" : ""),
                    "A bag holds numbers, yes/no values, members of an enum, or records of them.");
        }
    }
}
