package kachime.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kachime.answer.KachimeException;
import kachime.syntax.Expression;
import kachime.syntax.Item;
import kachime.syntax.Statement;
import kachime.syntax.Token;
import kachime.tree.Function;
import kachime.tree.Node;
import kachime.tree.Variable;
import kachime.value.Type;

/** Checks the game's own functions, once for each list of argument types that they are called with. */
final class Functions {
    private record Declared(Item.Function syntax, int serial) {}

    /** A checked function. {@code levels} is how deep its body reaches. */
    private record Instance(Function function, Type result, boolean returnsValue, Effects effects, int levels) {}

    private final Pass pass;
    private final Map<String, Declared> declared = new LinkedHashMap<>();
    private final Map<String, Instance> instances = new HashMap<>();
    private final Set<String> called = new HashSet<>();

    Functions(Pass pass) {
        this.pass = pass;
    }

    void declare(Item.Function function) {
        requireNew(function.at());
        declared.put(function.at().text(), new Declared(function, pass.nextSerial()));
    }

    void requireNew(Token name) {
        if (declared.containsKey(name.text()) || pass.records.declares(name.text())) {
            throw name.error(
                    "there is already a function or a record named `" + name.text() + "`", "Choose another name.");
        }
    }

    boolean declares(String name) {
        Declared function = declared.get(name);
        return function != null && pass.frame.scope.sees(function.serial);
    }

    Set<String> names() {
        return declared.keySet();
    }

    Typed call(Expression.Call call, boolean valueWanted) {
        Token at = call.at();
        Declared function = Objects.requireNonNull(declared.get(at.text()));
        List<Token> parameters = function.syntax.parameters();
        if (call.arguments().size() != parameters.size() || call.knowing() != null || call.usually() != null) {
            List<String> names = new ArrayList<>();
            for (Token parameter : parameters) {
                names.add(parameter.text());
            }
            throw BuiltIns.wrongCount(call, at.text() + "(" + String.join(", ", names) + ")");
        }
        List<Typed> arguments = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        for (Expression.Argument argument : call.arguments()) {
            arguments.add(pass.value(argument.value()));
            types.add(arguments.get(arguments.size() - 1).type());
        }
        Typed cutShort = Typed.cutShort(arguments);
        if (cutShort != null) {
            return cutShort;
        }
        String key = key(at.text(), types, valueWanted);
        Instance instance = instances.get(key);
        if (instance == null) {
            instance = checkForCall(function, types, valueWanted, at);
            instances.put(key, instance);
        }
        if (valueWanted && !instance.returnsValue && !Types.isUnknown(instance.result)) {
            throw at.error(
                    "`" + at.text() + "` gives no value, but its value is used",
                    "Only `return` gives a value. Write `return …` in the function on line "
                            + function.syntax.at().line() + ".");
        }
        Node.Call node = new Node.Call(instance.function, Typed.nodes(arguments), instance.function.result());
        Typed typed = new Typed(node, instance.result);
        if (valueWanted && Constants.allConstant(node.arguments())) {
            typed = pass.constants.fold(typed, instance.effects, constantKey(key, instance, arguments), at);
        }
        if (typed.value() == null) {
            pass.inline(instance.effects, instance.levels, at);
        } else if (pass.effects.skippableRead == null) {
            pass.effects.skippableRead = instance.effects.skippableRead;
        }
        return typed;
    }

    private static String key(String name, List<Type> types, boolean valueWanted) {
        StringBuilder key = new StringBuilder(name).append(valueWanted ? '=' : ';');
        for (Type type : types) {
            key.append(Types.key(type)).append(',');
        }
        return key.toString();
    }

    /** Names a constant call, unless its arguments may be too long to spell out. */
    private static String constantKey(String key, Instance instance, List<Typed> arguments) {
        StringBuilder call = new StringBuilder(key).append(Types.key(instance.result));
        for (Typed argument : arguments) {
            if (!Types.parts(argument.type()).isEmpty()) {
                return "";
            }
            call.append(' ').append(argument.value());
        }
        return call.toString();
    }

    /** Checks a function for a call, and tells with a mistake in it which call that was. */
    private Instance checkForCall(Declared function, List<Type> types, boolean valueWanted, Token at) {
        boolean outermost = pass.frame.function == null;
        try {
            return check(function, types, valueWanted);
        } catch (KachimeException mistake) {
            if (mistake.kind() != KachimeException.Kind.FAULT || types.isEmpty() || !outermost) {
                throw mistake;
            }
            throw KachimeException.fault(
                    mistake.place().orElse(null),
                    mistake.getMessage(),
                    mistake.hint() + " This was found in the call of `" + at.text() + "` on line " + at.line() + ".");
        }
    }

    private Instance check(Declared function, List<Type> types, boolean valueWanted) {
        Token name = function.syntax.at();
        called.add(name.text());
        Inferred inferred = pass.inference.ofFunction(key(name.text(), types, valueWanted));
        Frame caller = pass.frame;
        int ruledOut = pass.constants.ruledOut;
        KachimeException suspicion = pass.suspicion;
        Instance instance;
        int changes;
        do {
            changes = inferred.changes();
            pass.suspicion = suspicion;
            Effects outer = pass.begin();
            pass.frame =
                    new Frame(caller.scope.ofFunction(function.serial), inferred, name, pass.nextSerial(), valueWanted);
            instance = body(function.syntax, types, outer);
        } while (inferred.changes() != changes);
        pass.frame = caller;
        pass.constants.ruledOut = ruledOut;
        return instance;
    }

    private Instance body(Item.Function syntax, List<Type> types, Effects outer) {
        Frame frame = pass.frame;
        Token name = syntax.at();
        frame.result = frame.inferred.of(name, Types.UNKNOWN);
        List<Variable> parameters = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            parameters.add(pass.names
                    .declareVariable(Binding.Role.PARAMETER, syntax.parameters().get(i), types.get(i))
                    .variable());
        }
        pass.enter(name);
        Typed body = pass.statements.block(syntax.body(), false);
        pass.leave();
        Effects effects = pass.endApart(outer);
        Node node = body.node();
        Type result = frame.returns || !body.isNever() ? Types.DONE : Types.UNKNOWN;
        Type nodeType = Type.NOTHING;
        if (frame.valueWanted && frame.returnsValue) {
            node = body.isNever() ? node : Typed.never(node, name).node();
            result = frame.result;
            nodeType = Types.isUnknown(result) ? Type.NOTHING : Types.ground(result);
        }
        Function function = new Function(name.text(), parameters, node, nodeType);
        return new Instance(function, result, frame.returnsValue, effects, effects.depth - pass.depth());
    }

    Typed leave(Statement.Jump jump) {
        Frame frame = pass.frame;
        Token at = jump.at();
        if (frame.function == null) {
            throw at.error("`return` stands in no function", "`stop` ends the play, and `report` asks for a result.");
        }
        Expression expression = jump.value();
        Node leave = new Node.Return(null);
        frame.returns = true;
        if (expression == null) {
            leave = frame.valueWanted ? Typed.never(Node.Block.EMPTY, at).node() : leave;
        } else if (!frame.valueWanted) {
            leave = Node.Block.of(List.of(pass.expressions.statement(expression).node(), leave));
        } else {
            Typed value = pass.value(expression);
            Type result =
                    Conversions.join(frame.result, value.type(), expression.at(), "the values that a function returns");
            if (!Types.isUnknown(frame.result) && !Types.same(result, frame.result)) {
                frame.inferred.widen(frame.function, result);
            }
            frame.result = result;
            frame.returnsValue = true;
            leave = value.isNever()
                    ? value.node()
                    : new Node.Return(pass.conversions.widen(value, result, at).node());
        }
        pass.effects.changes(frame.serial, at);
        return Typed.never(leave);
    }

    /** Finds the mistakes in functions that nothing calls, as far as they do not depend on the arguments. */
    void checkUncalled() {
        List<Declared> functions = new ArrayList<>(declared.values());
        pass.constants.ruledOut++;
        for (int i = functions.size() - 1; i >= 0; i--) {
            Declared function = functions.get(i);
            if (!called.contains(function.syntax.at().text())) {
                check(function, Collections.nCopies(function.syntax.parameters().size(), Types.UNKNOWN), false);
            }
        }
    }
}
