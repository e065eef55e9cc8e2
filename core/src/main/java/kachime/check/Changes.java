package kachime.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import kachime.answer.KachimeException;
import kachime.syntax.Expression;
import kachime.syntax.Kind;
import kachime.syntax.Statement;
import kachime.syntax.Token;
import kachime.text.Spelling;
import kachime.tree.Edit;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import kachime.value.Type;
import org.jspecify.annotations.Nullable;

/** Checks assignments, and the methods that change a list or a bag. Here later use widens a variable's type. */
final class Changes {
    static final List<String> LIST_METHODS = List.of("push", "pop", "pop_front", "remove_at");
    static final List<String> BAG_METHODS = List.of("add", "remove", "draw");

    private final Pass pass;

    Changes(Pass pass) {
        this.pass = pass;
    }

    /** A variable, or the part of it that some indexes and fields lead to. */
    private static final class Target {
        final Binding binding;
        final Token name;
        final List<Typed> path = new ArrayList<>();
        final List<Token> steps = new ArrayList<>();
        /** Whether computing an index changes a variable. */
        boolean restless;

        Target(Binding binding, Token name) {
            this.binding = binding;
            this.name = name;
        }

        Type type() {
            Type type = binding.type;
            for (int step = 0; step < path.size() && !Types.isUnknown(type); step++) {
                type = Types.parts(type).get(partAt(type, step));
            }
            return type;
        }

        /** The variable's type, with another type for the part. */
        Type with(Type whole, int step, Type part) {
            if (step == path.size()) {
                return part;
            }
            List<Type> parts = new ArrayList<>(Types.parts(whole));
            parts.set(partAt(whole, step), with(parts.get(partAt(whole, step)), step + 1, part));
            return Types.withParts(whole, parts);
        }

        private int partAt(Type type, int step) {
            return type instanceof Type.RecordOf ? Records.position(type, steps.get(step)) : 0;
        }
    }

    /** Whether an expression names a {@code var} or a part of one. */
    boolean isVariable(Expression expression) {
        Expression root = expression;
        while (root instanceof Expression.Index || root instanceof Expression.Field) {
            root = root instanceof Expression.Index index ? index.target() : ((Expression.Field) root).target();
        }
        Binding binding = root instanceof Expression.Name
                ? pass.frame.scope.find(root.at().text())
                : null;
        return binding != null && binding.role == Binding.Role.VAR;
    }

    private Target target(Expression expression) {
        pass.enter(expression.at());
        Target target;
        if (expression instanceof Expression.Index index) {
            target = target(index.target());
            Lists.requireIndexable(target.type(), index.at());
            Effects outer = pass.begin();
            target.path.add(pass.conversions.position(
                    pass.value(index.index()), index.index().at()));
            target.restless |= pass.end(outer).change != null;
            target.steps.add(index.at());
        } else if (expression instanceof Expression.Field field) {
            target = target(field.target());
            target.path.add(
                    Typed.whole(Types.isUnknown(target.type()) ? 0 : Records.position(target.type(), field.at())));
            target.steps.add(field.at());
        } else if (expression instanceof Expression.Group group) {
            target = target(group.inner());
        } else {
            target = variable(expression);
        }
        pass.leave();
        return target;
    }

    private Target variable(Expression expression) {
        Token name = expression.at();
        if (!(expression instanceof Expression.Name)) {
            throw name.error(
                    "only a variable, or an element or field of one, can be changed",
                    "Keep this value in a `var` first. To take a random element of any list, write `pick(xs)`.");
        }
        Binding binding = pass.frame.scope.find(name.text());
        if (binding == null) {
            throw pass.names.unknown(name);
        }
        if (binding.role != Binding.Role.VAR) {
            String copy = "`var my_" + name.text() + " = " + name.text() + "`";
            String hint =
                    switch (binding.role) {
                        case LET -> "Declare it with `var` on line " + binding.at.line() + ".";
                        case LOOP ->
                            "It is a copy of the element. To change the list, write `for i in 0..<len(xs)` and change `xs[i]`.";
                        case PARAMETER ->
                            "It is a copy of the caller's value. Change the top-level variable by its own name, or work on "
                                    + copy + ".";
                        default -> "Change a copy: " + copy + ".";
                    };
            throw name.error(
                    "`" + name.text() + "` cannot be changed: it is "
                            + (binding.role == Binding.Role.LET ? "fixed by `let`" : binding.role.noun),
                    hint);
        }
        return new Target(binding, name);
    }

    Typed assign(Statement.Assign assign) {
        Target target = target(assign.target());
        Token sign = assign.at();
        Effects outer = pass.begin();
        Typed value = pass.value(assign.value());
        Effects effects = pass.end(outer);
        List<Node> statements = new ArrayList<>();
        if (sign.kind() != Kind.ASSIGN) {
            // The indexes and the value come first, and only then is the target read.
            boolean restless = target.restless || effects.change != null;
            for (int i = 0; i < target.path.size(); i++) {
                Typed index = target.path.get(i);
                target.path.set(i, restless ? index.keptBy(statements) : index.sharedBy(statements));
            }
            boolean mayEndFirst =
                    effects.stop != null || effects.chance != null || effects.choice != null || !isSimple(value.node());
            if (effects.change != null || (mayEndFirst && !target.path.isEmpty())) {
                value = value.keptBy(statements);
            }
            value = pass.operators.apply(sign, read(target), value);
        }
        pass.effects.changes(target.binding.serial, target.name);
        Typed unreachable = unreachable(target, value, sign);
        if (unreachable != null) {
            return unreachable.after(statements);
        }
        Node fitted = pass.conversions
                .widen(value, admit(target, value.type(), value.type(), sign), sign)
                .node();
        Variable variable = target.binding.variable();
        return Typed.done(
                        target.path.isEmpty()
                                ? new Node.Assign(variable, fitted, false)
                                : new Node.Change(
                                        Edit.SET,
                                        variable,
                                        Typed.nodes(target.path),
                                        fitted,
                                        Type.NOTHING,
                                        target.steps
                                                .get(target.steps.size() - 1)
                                                .place()))
                .after(statements);
    }

    private static boolean isSimple(Node node) {
        return node instanceof Node.Constant || node instanceof Node.Read;
    }

    private Typed read(Target target) {
        Typed value = pass.names.read(target.name);
        for (int i = 0; i < target.path.size() && !value.isNever(); i++) {
            Token step = target.steps.get(i);
            value = value.type() instanceof Type.RecordOf
                    ? pass.records.field(value, Records.position(value.type(), step), step)
                    : pass.constants.apply(Op.INDEX, List.of(value, target.path.get(i)), value.element(), step);
        }
        return value;
    }

    /** What is left of a change that never happens, because its operands jump away or its list is always empty. */
    private @Nullable Typed unreachable(Target target, @Nullable Typed operand, Token at) {
        List<Typed> operands = new ArrayList<>(target.path);
        if (operand != null) {
            operands.add(operand);
        }
        Typed cutShort = Typed.cutShort(operands);
        if (cutShort != null || !Types.isUnknown(target.type())) {
            return cutShort;
        }
        List<Node> statements = new ArrayList<>();
        for (int i = 0; i < target.path.size(); i++) {
            target.path.set(i, target.path.get(i).keptBy(statements));
        }
        if (operand != null) {
            statements.add(operand.dropped().node());
        }
        return Typed.never(read(target).node(), at).after(statements);
    }

    /** Widens a variable so that the target can hold values of a type, and gives the target's type. */
    private Type admit(Target target, Type type, Type shown, Token at) {
        Binding binding = target.binding;
        String name = "`" + target.name.text() + "`";
        Type part = Types.join(target.type(), type);
        if (part == null) {
            throw at.error(
                    Types.describe(shown) + " cannot go into " + (target.path.isEmpty() ? name : "this part of " + name)
                            + ", which is " + Types.describe(target.type()),
                    Conversions.mismatch(
                            target.type(), type, "A variable or a field keeps one type. Use another for this value."));
        }
        Type wider = target.with(binding.type, 0, part);
        if (Types.losesExactness(binding.start.type(), wider)) {
            if (pass.suspicion == null) {
                pass.suspicion = at.error(
                        name + " starts with an exact number, so it cannot hold a real",
                        "Start it with `real(…)` on line " + binding.at.line()
                                + ", or round with `floor`, `ceil` or `round`.");
            }
        } else if (!Types.same(wider, binding.type)) {
            Types.requireSmall(wider, at);
            binding.type = wider;
            binding.inferred.widen(binding.at, wider);
        }
        return part;
    }

    Typed method(Expression.Method method, boolean valueWanted) {
        Token at = method.at();
        if (!LIST_METHODS.contains(at.text()) && !BAG_METHODS.contains(at.text())) {
            Typed owner = pass.value(method.target());
            throw unknownMethod(owner.type(), at);
        }
        Target target = target(method.target());
        Edit edit = edit(method, target.type());
        Typed operand = method.arguments().isEmpty()
                ? null
                : pass.value(method.arguments().get(0).value());
        boolean givesValue = edit != Edit.PUSH && edit != Edit.ADD && edit != Edit.REMOVE;
        if (valueWanted && !givesValue) {
            throw at.error(
                    "`" + at.text() + "` gives no value",
                    "It changes the variable in place. Write it as a statement of its own.");
        }
        pass.effects.changes(target.binding.serial, target.name);
        pass.effects.reads(target.binding.serial, target.name);
        if (edit == Edit.DRAW || edit == Edit.DRAW_MANY) {
            pass.events.happen(at);
        }
        if (operand != null && givesValue) {
            operand = edit == Edit.REMOVE_AT
                    ? pass.conversions.position(operand, at)
                    : pass.conversions.whole(operand, "`draw`", at);
        }
        Typed unreachable = unreachable(target, operand, at);
        if (unreachable != null) {
            return unreachable;
        }
        Type container = target.type();
        if (operand != null && !givesValue) {
            if (container instanceof Type.BagOf) {
                Conversions.requireFitsInBag(operand.type(), at);
            }
            container = admit(target, Types.withElement(container, operand.type()), operand.type(), at);
            operand = pass.conversions.widen(operand, container.element(), at);
        }
        Type result = edit == Edit.DRAW_MANY ? container : container.element();
        Node change = new Node.Change(
                edit,
                target.binding.variable(),
                Typed.nodes(target.path),
                operand == null ? null : operand.node(),
                givesValue ? Types.ground(result) : Type.NOTHING,
                at.place());
        return !givesValue
                ? Typed.done(change)
                : Types.isUnknown(result) ? Typed.never(change, at) : new Typed(change, result);
    }

    private static Edit edit(Expression.Method method, Type owner) {
        Token at = method.at();
        boolean fits = LIST_METHODS.contains(at.text()) ? owner instanceof Type.ListOf : owner instanceof Type.BagOf;
        if (!fits && !Types.isUnknown(owner)) {
            throw unknownMethod(owner, at);
        }
        int count = method.arguments().size();
        Edit edit = at.text().equals("draw") && count > 0
                ? Edit.DRAW_MANY
                : Edit.valueOf(at.text().toUpperCase(Locale.ROOT));
        boolean takesOne = edit != Edit.POP && edit != Edit.POP_FRONT && edit != Edit.DRAW;
        if (count != (takesOne ? 1 : 0)
                || (count == 1 && method.arguments().get(0).name() != null)) {
            throw at.error(
                    "`" + at.text() + "` takes " + (takesOne ? "one value, with no name" : "no values"),
                    takesOne
                            ? "Write `." + at.text() + "(x)`."
                            : "To take out the element at a position, write `.remove_at(i)`.");
        }
        return edit;
    }

    private static KachimeException unknownMethod(Type owner, Token at) {
        String name = at.text();
        boolean bag = owner instanceof Type.BagOf;
        List<String> methods = bag ? BAG_METHODS : LIST_METHODS;
        String hint;
        if (BuiltIns.FUNCTIONS.contains(name) || name.equals("size") || name.equals("length")) {
            hint = "Call the function: `" + (BuiltIns.FUNCTIONS.contains(name) ? name : "len") + "(x)`.";
        } else if (!Types.isContainer(owner)) {
            hint = "Only lists and bags have methods. Call a function as `" + name + "(x)`.";
        } else {
            hint = switch (name) {
                case "append", "add", "push", "insert" -> "Write `." + methods.get(0) + "(x)`.";
                case "draw" -> "Draw from a bag: `var deck = bag([…])`. `pick(xs)` leaves a list as it is.";
                case "remove" -> "Write `xs.remove_at(index_of(xs, x))`, or use a bag.";
                case "contains", "includes" -> "Write `x in xs`.";
                case "sort", "reverse" -> "Write `xs = " + (name.equals("sort") ? "sorted" : "reversed") + "(xs)`.";
                default -> Spelling.didYouMean(name, methods, "Its methods are " + Spelling.list(methods) + ".");
            };
        }
        return at.error(
                (Types.isUnknown(owner) ? "this" : Types.describe(owner)) + " has no method `" + name + "`", hint);
    }
}
