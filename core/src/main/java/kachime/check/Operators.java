package kachime.check;

import java.util.ArrayList;
import java.util.List;
import kachime.base.Limits;
import kachime.syntax.Expression;
import kachime.syntax.Kind;
import kachime.syntax.Token;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.value.Type;
import kachime.value.Value;

/** Checks the operators. */
final class Operators {
    private final Pass pass;

    Operators(Pass pass) {
        this.pass = pass;
    }

    Typed unary(Expression.Unary unary) {
        Token at = unary.at();
        if (at.kind() == Kind.NOT) {
            return pass.constants.apply(Op.NOT, List.of(pass.conversions.condition(unary.operand())), Type.YES_NO, at);
        }
        Typed operand = Conversions.numeric(
                pass.value(unary.operand()), "`-`", unary.operand().at());
        return pass.constants.apply(Op.NEGATE, List.of(operand), operand.type(), at);
    }

    Typed binary(Expression.Binary binary) {
        Token at = binary.at();
        if (at.kind() == Kind.AND || at.kind() == Kind.OR) {
            return logical(binary, at.kind() == Kind.AND);
        }
        Typed left = pass.value(binary.left());
        Typed right = pass.value(binary.right());
        if (at.kind() == Kind.POWER
                && binary.right() instanceof Expression.Literal
                && right.value() instanceof Value.Exact exponent
                && !exponent.number().isWhole()) {
            throw at.error(
                    "the exponent of `**` must be a whole number", "Write `pow(x, y)` or `sqrt(x)`, which give reals.");
        }
        return apply(at, left, right);
    }

    private Typed logical(Expression.Binary binary, boolean and) {
        Typed left = pass.conversions.condition(binary.left());
        int ruledOut = Branches.isAlways(left, !and) ? 1 : 0;
        pass.constants.ruledOut += ruledOut;
        Typed right = pass.conversions.condition(binary.right());
        pass.constants.ruledOut -= ruledOut;
        return and ? Branches.either(left, right, Typed.yesNo(false)) : Branches.either(left, Typed.yesNo(true), right);
    }

    /** A binary operator, or the one inside an assignment such as {@code +=}. */
    Typed apply(Token sign, Typed left, Typed right) {
        Typed cutShort = Typed.cutShort(List.of(left, right));
        if (cutShort != null) {
            return cutShort;
        }
        return switch (sign.kind()) {
            case PLUS, PLUS_ASSIGN ->
                Types.isContainer(left.type()) || Types.isContainer(right.type())
                        ? join(left, right, sign)
                        : arithmetic(Op.ADD, left, right, sign);
            case MINUS, MINUS_ASSIGN -> arithmetic(Op.SUBTRACT, left, right, sign);
            case TIMES, TIMES_ASSIGN -> arithmetic(Op.MULTIPLY, left, right, sign);
            case DIVIDE, DIVIDE_ASSIGN -> arithmetic(Op.DIVIDE, left, right, sign);
            case FLOOR_DIVIDE, FLOOR_DIVIDE_ASSIGN -> arithmetic(Op.FLOOR_DIVIDE, left, right, sign);
            case MODULO, MODULO_ASSIGN -> arithmetic(Op.MODULO, left, right, sign);
            case POWER -> power(left, right, sign);
            case EQUAL -> compare(Op.EQUAL, left, right, sign);
            case NOT_EQUAL -> compare(Op.NOT_EQUAL, left, right, sign);
            case LESS -> compare(Op.LESS, left, right, sign);
            case LESS_EQUAL -> compare(Op.LESS_OR_EQUAL, left, right, sign);
            case GREATER -> compare(Op.GREATER, left, right, sign);
            case GREATER_EQUAL -> compare(Op.GREATER_OR_EQUAL, left, right, sign);
            case THROUGH -> range(Op.RANGE, left, right, sign);
            case UNTIL -> range(Op.RANGE_BELOW, left, right, sign);
            case IN -> in(left, right, sign);
            default -> throw new IllegalArgumentException("no operator: " + sign.text());
        };
    }

    private Typed arithmetic(Op op, Typed left, Typed right, Token sign) {
        if (op == Op.MULTIPLY
                && left.type() instanceof Type.ListOf
                && right.type().isNumber()) {
            throw sign.error(
                    "a list cannot be multiplied",
                    "`[x: n]` is n copies of x, and `[2 * x for x in xs]` doubles each element.");
        }
        if (op == Op.SUBTRACT && Types.isContainer(left.type()) && Types.isContainer(right.type())) {
            throw sign.error(
                    "lists and bags cannot be subtracted",
                    "Take cards out of a bag with `for x in hand { deck.remove(x) }`, or write `[x for x in xs if not x in ys]`.");
        }
        String user = "`" + sign.text() + "`";
        Type type = Conversions.join(
                Conversions.numeric(left, user, sign).type(),
                Conversions.numeric(right, user, sign).type(),
                sign,
                "numbers");
        if (op == Op.DIVIDE && Types.isWhole(type)) {
            type = Type.FRACTION;
        }
        Type result = op == Op.FLOOR_DIVIDE && type.isNumber() ? Type.WHOLE : type;
        return pass.constants.apply(op, pass.conversions.widen(List.of(left, right), type, sign), result, sign);
    }

    private Typed power(Typed base, Typed exponent, Token sign) {
        Conversions.numeric(base, "`**`", sign);
        Value known = Conversions.numeric(exponent, "`**`", sign).value();
        if (Types.isReal(exponent.type())) {
            throw sign.error(
                    "the exponent of `**` must be a whole number, but this is a real",
                    "Write `pow(x, y)`, which gives a real.");
        }
        if (known != null
                && base.value() != null
                && known.number().isWhole()
                && !Constants.fitsWord(known.number())
                && pass.constants.ruledOut == 0) {
            throw sign.limit(
                    "this power has more than " + Limits.NUMBER_BITS + " bits",
                    "Use a smaller exponent, or `pow` on reals.");
        }
        // An exponent that may be negative may make a fraction.
        boolean staysWhole = known != null && known.number().signum() >= 0;
        Type type = Types.isWhole(base.type()) && !staysWhole ? Type.FRACTION : base.type();
        Typed times = pass.conversions.whole(exponent, "`**`", sign);
        return pass.constants.apply(Op.POWER, List.of(pass.conversions.widen(base, type, sign), times), type, sign);
    }

    private Typed join(Typed left, Typed right, Token sign) {
        if (!Types.isContainer(left.type()) || !Types.isContainer(right.type())) {
            throw sign.error(
                    "`" + sign.text() + "` cannot join " + Types.describe(left.type()) + " and "
                            + Types.describe(right.type()),
                    "To add one element, write `xs + [x]`, `xs.push(x)` or, for a bag, `b.add(x)`.");
        }
        boolean bags = left.type() instanceof Type.BagOf && right.type() instanceof Type.BagOf;
        Typed first = bags ? left : pass.conversions.list(left, "`+`", sign);
        Typed second = bags ? right : pass.conversions.list(right, "`+`", sign);
        Type type = Conversions.join(first.type(), second.type(), sign, "what `+` joins");
        return pass.constants.apply(Op.JOIN, pass.conversions.widen(List.of(first, second), type, sign), type, sign);
    }

    Typed compare(Op op, Typed left, Typed right, Token sign) {
        Type type = Conversions.join(left.type(), right.type(), sign, "what is compared");
        if (op != Op.EQUAL && op != Op.NOT_EQUAL) {
            Conversions.ordered(type, "`" + sign.text() + "`", sign);
        }
        return pass.constants.apply(op, pass.conversions.widen(List.of(left, right), type, sign), Type.YES_NO, sign);
    }

    private Typed range(Op op, Typed low, Typed high, Token sign) {
        List<Typed> ends =
                List.of(pass.conversions.whole(low, "a range", sign), pass.conversions.whole(high, "a range", sign));
        return pass.constants.apply(op, ends, new Type.ListOf(Type.WHOLE), sign);
    }

    Typed in(Typed value, Typed container, Token sign) {
        Type element = Conversions.container(container, "`in`", sign).element();
        Type type = Conversions.join(value.type(), element, sign, "a value and the elements that it is sought among");
        if (Types.isWhole(value.type())
                && container.node() instanceof Node.Apply range
                && Constants.isRange(range.op())) {
            return between(value, range, sign);
        }
        List<Typed> operands =
                List.of(pass.conversions.widen(value, type, sign), pass.conversions.withElement(container, type, sign));
        return pass.constants.apply(Op.IN, operands, Type.YES_NO, sign);
    }

    /** {@code x in a..b} as two comparisons, so that no list is made. */
    private Typed between(Typed value, Node.Apply range, Token sign) {
        List<Node> statements = new ArrayList<>();
        Typed kept = Constants.isConstant(range) ? value.sharedBy(statements) : value.keptBy(statements);
        Typed low = new Typed(range.operands().get(0), Type.WHOLE).keptBy(statements);
        Typed high = new Typed(range.operands().get(1), Type.WHOLE).keptBy(statements);
        Typed notAbove = compare(range.op() == Op.RANGE ? Op.LESS_OR_EQUAL : Op.LESS, kept, high, sign);
        return Branches.either(compare(Op.GREATER_OR_EQUAL, kept, low, sign), notAbove, Typed.yesNo(false))
                .after(statements);
    }
}
