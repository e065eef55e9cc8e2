package kachime.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import kachime.answer.KachimeException;
import kachime.syntax.Expression;
import kachime.syntax.Habits;
import kachime.syntax.Item;
import kachime.syntax.Token;
import kachime.text.Spelling;
import kachime.tree.Op;
import kachime.value.Type;

/** Checks calls of the built-in functions. */
final class BuiltIns {
    static final List<String> FUNCTIONS = List.of(
            "abs",
            "sign",
            "floor",
            "ceil",
            "round",
            "min",
            "max",
            "clamp",
            "real",
            "ln",
            "exp",
            "sqrt",
            "pow",
            "len",
            "sum",
            "sorted",
            "reversed",
            "distinct",
            "count",
            "any",
            "all",
            "take",
            "drop",
            "index_of",
            "bag",
            "column",
            "chance",
            "pick",
            "dice",
            "roll",
            "binomial",
            "shuffle",
            "choose",
            "together",
            "mean");

    private final Pass pass;

    BuiltIns(Pass pass) {
        this.pass = pass;
    }

    /** The checked arguments of one call, and the conversions that they may need. */
    final class Arguments {
        final Token at;
        final List<Typed> values = new ArrayList<>();
        private final Expression.Call call;
        private final String user;

        /** {@code parameters} is how the manual writes them, which also says how many there are; "…" is any number. */
        Arguments(Expression.Call call, String parameters) {
            this.call = call;
            this.at = call.at();
            this.user = "`" + at.text() + "`";
            int count = call.arguments().size();
            if (parameters.endsWith("…") ? count == 0 : count != parameters.split(",", -1).length) {
                throw wrongCount(call, at.text() + "(" + parameters + ")");
            }
            for (Expression.Argument argument : call.arguments()) {
                values.add(pass.value(argument.value()));
            }
        }

        Token at(int i) {
            return call.arguments().get(i).value().at();
        }

        Typed numeric(int i) {
            return Conversions.numeric(values.get(i), user, at(i));
        }

        Typed real(int i) {
            return pass.conversions.widen(numeric(i), Type.REAL, at(i));
        }

        Typed whole(int i) {
            return pass.conversions.whole(values.get(i), user, at(i));
        }

        Typed probability(int i) {
            return pass.conversions.probability(values.get(i), user, at(i));
        }

        Typed container(int i) {
            return Conversions.container(values.get(i), user, at(i));
        }

        Typed list(int i) {
            return pass.conversions.list(values.get(i), user, at(i));
        }

        /** Requires a list or a bag of numbers or reals. */
        Typed numbers(int i) {
            Type element = container(i).element();
            if (!Types.isNumeric(element) && !Types.isUnknown(element)) {
                String hint = Types.isYesNo(element)
                        ? "To count the true ones, write `count(xs, true)`."
                        : "Make the numbers first, as in `[unit.hp for unit in party]`.";
                throw Conversions.wrong(values.get(i), Types.UNKNOWN, user + " needs numbers", at(i), hint);
            }
            return values.get(i);
        }

        Typed apply(Op op, Type type, Typed... operands) {
            return pass.constants.apply(op, List.of(operands), type, at);
        }
    }

    Typed call(Expression.Call call) {
        return switch (call.at().text()) {
            case "abs", "sign", "floor", "ceil", "round" -> ofNumber(op(call), new Arguments(call, "x"));
            case "real" -> new Arguments(call, "x").real(0);
            case "ln", "exp", "sqrt" -> ofReals(op(call), new Arguments(call, "x"));
            case "pow" -> ofReals(Op.POW, new Arguments(call, "x, y"));
            case "min", "max" -> extreme(op(call), new Arguments(call, "a, b, …"));
            case "clamp" -> extreme(Op.CLAMP, new Arguments(call, "x, low, high"));
            case "len", "sum" -> total(op(call), new Arguments(call, "xs"));
            case "sorted", "reversed", "distinct" -> rearranged(op(call), new Arguments(call, "xs"));
            case "any", "all" -> quantifier(op(call), new Arguments(call, "xs"));
            case "take", "drop" -> part(op(call), new Arguments(call, "xs, n"));
            case "count", "index_of" -> search(op(call), new Arguments(call, "xs, x"));
            case "bag" -> bag(new Arguments(call, "[…]"));
            case "column" -> pass.inference.rulebook.columns().read(call);
            case "chance" -> pass.events.chance(new Arguments(call, "p"));
            case "pick" -> pass.events.pick(new Arguments(call, call.arguments().size() < 2 ? "xs" : "xs, weights"));
            case "dice", "roll" -> pass.events.pool(new Arguments(call, "n, sides"));
            case "binomial" -> pass.events.binomial(new Arguments(call, "n, p"));
            case "shuffle" -> pass.events.shuffle(new Arguments(call, "xs"));
            case "choose" -> pass.choices.choose(call);
            case "together" -> throw Choices.misplacedTogether(call.at());
            case "mean" -> pass.reports.mean(call);
            default -> throw unknown(call.at());
        };
    }

    private static Op op(Expression.Call call) {
        return Op.valueOf(call.at().text().toUpperCase(Locale.ROOT));
    }

    private static Typed ofNumber(Op op, Arguments arguments) {
        Typed x = arguments.numeric(0);
        if (op == Op.ABS) {
            return arguments.apply(op, x.type(), x);
        }
        return op != Op.SIGN && Types.isWhole(x.type()) ? x : arguments.apply(op, Type.WHOLE, x);
    }

    private static Typed ofReals(Op op, Arguments arguments) {
        return op == Op.POW
                ? arguments.apply(op, Type.REAL, arguments.real(0), arguments.real(1))
                : arguments.apply(op, Type.REAL, arguments.real(0));
    }

    private Typed extreme(Op op, Arguments arguments) {
        Token at = arguments.at;
        String user = "`" + at.text() + "`";
        if (arguments.values.size() == 1) {
            Typed list = arguments.container(0);
            return arguments.apply(
                    op == Op.MIN ? Op.LEAST : Op.GREATEST, Conversions.ordered(list.element(), user, at), list);
        }
        Type type = Types.UNKNOWN;
        for (int i = 0; i < arguments.values.size(); i++) {
            type = Conversions.join(type, arguments.values.get(i).type(), arguments.at(i), "the values in " + user);
        }
        List<Typed> values = pass.conversions.widen(arguments.values, Conversions.ordered(type, user, at), at);
        return op == Op.CLAMP ? pass.constants.apply(op, values, type, at) : byHalves(op, values, type, at);
    }

    private Typed byHalves(Op op, List<Typed> values, Type type, Token at) {
        if (values.size() == 1) {
            return values.get(0);
        }
        int half = (values.size() + 1) / 2;
        List<Typed> halves = List.of(
                byHalves(op, values.subList(0, half), type, at),
                byHalves(op, values.subList(half, values.size()), type, at));
        // A constant half may have come out with a narrower type.
        return pass.constants.apply(op, pass.conversions.widen(halves, type, at), type, at);
    }

    private static Typed total(Op op, Arguments arguments) {
        return op == Op.LEN
                ? arguments.apply(op, Type.WHOLE, arguments.container(0))
                : arguments.apply(op, Types.ground(arguments.numbers(0).element()), arguments.numbers(0));
    }

    private static Typed rearranged(Op op, Arguments arguments) {
        Typed list = arguments.list(0);
        if (op != Op.REVERSED) {
            Conversions.ordered(list.type(), "`" + arguments.at.text() + "`", arguments.at);
        }
        return op == Op.SORTED && arguments.values.get(0).type() instanceof Type.BagOf
                ? list
                : arguments.apply(op, list.type(), list);
    }

    private Typed quantifier(Op op, Arguments arguments) {
        Typed list = arguments.list(0);
        if (!Types.isYesNo(list.element()) && !Types.isUnknown(list.element())) {
            String name = arguments.at.text();
            throw Conversions.wrong(
                    list,
                    Types.UNKNOWN,
                    "`" + name + "` needs a list of yes/no values",
                    arguments.at(0),
                    "Test each element, as in `" + name + "([x > 0 for x in xs])`.");
        }
        return arguments.apply(op, Type.YES_NO, pass.conversions.withElement(list, Type.YES_NO, arguments.at));
    }

    private static Typed part(Op op, Arguments arguments) {
        Typed list = arguments.list(0);
        return arguments.apply(op, list.type(), list, arguments.whole(1));
    }

    private Typed search(Op op, Arguments arguments) {
        Typed list = op == Op.COUNT ? arguments.container(0) : arguments.list(0);
        Typed sought = arguments.values.get(1);
        Type type = Conversions.join(
                list.element(), sought.type(), arguments.at(1), "the elements and the value that is sought among them");
        return arguments.apply(
                op,
                Type.WHOLE,
                pass.conversions.withElement(list, type, arguments.at),
                pass.conversions.widen(sought, type, arguments.at));
    }

    private static Typed bag(Arguments arguments) {
        Typed list = arguments.container(0);
        Conversions.requireFitsInBag(list.element(), arguments.at(0));
        return list.type() instanceof Type.BagOf ? list : arguments.apply(Op.BAG, new Type.BagOf(list.element()), list);
    }

    static KachimeException wrongCount(Expression.Call call, String form) {
        int count = call.arguments().size();
        return call.at()
                .error(
                        "`" + call.at().text() + "` cannot take "
                                + (count == 0 ? "no values" : count == 1 ? "one value" : count + " values"),
                        "Call it as `" + form + "`.");
    }

    private KachimeException unknown(Token at) {
        String name = at.text();
        for (Item item : pass.inference.rulebook.items()) {
            if ((item instanceof Item.Function || item instanceof Item.RecordOf)
                    && item.at().text().equals(name)) {
                Token current = pass.frame.function;
                return current != null && current.text().equals(name)
                        ? at.error("`" + name + "` cannot call itself", "There is no recursion. Use a loop.")
                        : at.error(
                                "`" + name + "` is not declared until line "
                                        + item.at().line(),
                                "Move it above this. A function may only call those above it, so there is no recursion.");
            }
        }
        String hint =
                switch (name) {
                    case "range" -> "Write `0..<n` or `a..b`.";
                    case "random", "rand", "randint", "uniform", "choice", "sample" ->
                        "Write `chance(p)`, `pick(1..n)` or `pick(xs)`.";
                    case "d" -> Habits.DICE;
                    case "log" -> "Write `ln(x)`.";
                    case "int", "trunc" -> "Write `floor(x)`, `ceil(x)` or `round(x)`.";
                    case "size", "length" -> "Write `len(xs)`.";
                    case "knowing", "usually" -> "It must follow `choose(…)` on the same line.";
                    default -> Habits.forWord(name);
                };
        if (Changes.LIST_METHODS.contains(name) || Changes.BAG_METHODS.contains(name)) {
            hint = "It is a method: write `xs." + name + "(…)`.";
        } else if (pass.frame.scope.find(name) != null) {
            hint = "It is a value. To index it, write `" + name + "[i]`; to multiply, `" + name + " * (…)`.";
        }
        List<String> names = new ArrayList<>(FUNCTIONS);
        names.addAll(pass.functions.names());
        names.addAll(pass.records.names());
        return at.error(
                "unknown function `" + name + "`",
                hint != null
                        ? hint
                        : Spelling.didYouMean(name, names, "Declare it above, with `fn " + name + "(…) { … }`."));
    }
}
