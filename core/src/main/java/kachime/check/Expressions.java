package kachime.check;

import java.util.List;
import kachime.answer.Fraction;
import kachime.base.Limits;
import kachime.syntax.Expression;
import kachime.syntax.Kind;
import kachime.syntax.Token;
import kachime.text.Numbers;
import kachime.text.Spelling;
import kachime.tree.Op;
import kachime.value.Type;
import kachime.value.Value;

/** Sends each kind of expression to the part of the checker that knows it. */
final class Expressions implements Expression.Visitor<Typed> {
    private final Pass pass;

    Expressions(Pass pass) {
        this.pass = pass;
    }

    /** Checks an expression whose value is not used. */
    Typed statement(Expression expression) {
        Typed typed;
        if (expression instanceof Expression.If conditional) {
            typed = pass.branches.conditional(conditional, false);
        } else if (expression instanceof Expression.Match match) {
            typed = pass.branches.match(match, false);
        } else if (expression instanceof Expression.Call call) {
            typed = call(call, false);
        } else if (expression instanceof Expression.Method method) {
            typed = pass.changes.method(method, false);
        } else {
            typed = pass.value(expression);
        }
        return typed.dropped();
    }

    @Override
    public Typed literal(Expression.Literal literal) {
        Token token = literal.at();
        if (token.kind() == Kind.DICE) {
            return pass.events.dice(token);
        }
        if (token.kind() != Kind.NUMBER) {
            return Typed.yesNo(token.kind() == Kind.TRUE);
        }
        Fraction number = Numbers.parse(token.text());
        if (number == null) {
            throw token.limit(
                    "this number has more than " + Limits.DIGITS + " digits, or an exponent past " + Limits.EXPONENT,
                    "Use a shorter one, or write a power with `**`.");
        }
        boolean whole = Constants.fitsWord(number)
                && token.text().indexOf('.') < 0
                && !token.text().endsWith("%");
        return Typed.constant(Value.of(number), whole ? Type.WHOLE : Type.FRACTION);
    }

    @Override
    public Typed text(Expression.Text text) {
        throw text.at()
                .error(
                        "a string can only stand in `say` or `column`",
                        "For named values, declare an enum: `enum Coin { Heads, Tails }`.");
    }

    @Override
    public Typed name(Expression.Name name) {
        return pass.names.read(name.at());
    }

    @Override
    public Typed group(Expression.Group group) {
        return group.inner().accept(this);
    }

    @Override
    public Typed unary(Expression.Unary unary) {
        return pass.operators.unary(unary);
    }

    @Override
    public Typed binary(Expression.Binary binary) {
        return pass.operators.binary(binary);
    }

    @Override
    public Typed call(Expression.Call call) {
        return call(call, true);
    }

    private Typed call(Expression.Call call, boolean valueWanted) {
        String name = call.at().text();
        if (pass.records.declares(name)) {
            return pass.records.make(call);
        }
        for (Expression.Argument argument : call.arguments()) {
            Token label = argument.name();
            if (label != null) {
                throw label.error(
                        "only a record's fields are named, and `" + name + "` is no record",
                        Spelling.didYouMean(
                                name,
                                pass.records.names(),
                                "Leave out the names, or declare `record " + name + " { … }` above."));
            }
        }
        if (pass.functions.declares(name)) {
            return pass.functions.call(call, valueWanted);
        }
        Typed typed = pass.builtIns.call(call);
        if (!valueWanted
                && Types.isContainer(typed.type())
                && call.arguments().size() == 1
                && call.arguments().get(0).value() instanceof Expression.Name list) {
            String variable = list.at().text();
            throw call.at()
                    .error(
                            "`" + name + "` gives a new value, and leaves `" + variable + "` as it is",
                            "To keep the result, write `" + variable + " = " + name + "(" + variable + ")`.");
        }
        return typed;
    }

    @Override
    public Typed method(Expression.Method method) {
        return pass.changes.method(method, true);
    }

    @Override
    public Typed field(Expression.Field field) {
        Typed member = pass.names.member(field);
        if (member != null) {
            return member;
        }
        Typed record = pass.value(field.target());
        return record.isNever()
                ? record
                : pass.records.field(record, Records.position(record.type(), field.at()), field.at());
    }

    @Override
    public Typed index(Expression.Index index) {
        Typed list = pass.value(index.target());
        Lists.requireIndexable(list.type(), index.at());
        Typed position = pass.conversions.position(
                pass.value(index.index()), index.index().at());
        return pass.constants.apply(Op.INDEX, List.of(list, position), list.element(), index.at());
    }

    @Override
    public Typed list(Expression.ListOf list) {
        return pass.lists.literal(list);
    }

    @Override
    public Typed comprehension(Expression.Comprehension comprehension) {
        return pass.lists.comprehension(comprehension);
    }

    @Override
    public Typed conditional(Expression.If conditional) {
        return pass.branches.conditional(conditional, true);
    }

    @Override
    public Typed match(Expression.Match match) {
        return pass.branches.match(match, true);
    }
}
