package kachime.check;

import java.util.ArrayList;
import java.util.List;
import kachime.syntax.Expression;
import kachime.syntax.Token;
import kachime.tree.Edit;
import kachime.tree.Label;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** Checks list literals and comprehensions. */
final class Lists {
    private final Pass pass;

    Lists(Pass pass) {
        this.pass = pass;
    }

    private record Element(Typed value, @Nullable Typed copies, Typed condition) {}

    Typed literal(Expression.ListOf list) {
        List<Element> elements = new ArrayList<>();
        Type type = Types.UNKNOWN;
        for (Expression.Element element : list.elements()) {
            Typed value = pass.value(element.value());
            type = Conversions.join(type, value.type(), element.value().at(), "a list's elements");
            Expression copies = element.copies();
            Expression condition = element.condition();
            elements.add(new Element(
                    value,
                    copies == null
                            ? null
                            : pass.conversions.whole(pass.value(copies), "a count of copies", copies.at()),
                    condition == null ? Typed.yesNo(true) : pass.conversions.condition(condition)));
        }
        Type listType = new Type.ListOf(type);
        Types.requireSmall(listType, list.at());
        for (Element element : elements) {
            if (element.condition.value() == null) {
                return pushed(elements, listType, list.at());
            }
        }
        return joined(elements, listType, list.at());
    }

    /** A list whose conditions are all known: its runs of single elements and its copies, joined. */
    private Typed joined(List<Element> elements, Type type, Token at) {
        List<Typed> pieces = new ArrayList<>();
        List<Typed> run = new ArrayList<>();
        for (Element element : elements) {
            if (Branches.isAlways(element.condition, false)) {
                continue;
            }
            Typed value = pass.conversions.widen(element.value, type.element(), at);
            if (element.copies == null) {
                run.add(value);
                continue;
            }
            if (!run.isEmpty()) {
                pieces.add(pass.constants.apply(Op.LIST, run, type, at));
                run = new ArrayList<>();
            }
            pieces.add(pass.constants.apply(Op.REPEAT, List.of(value, element.copies), type, at));
        }
        if (!run.isEmpty() || pieces.isEmpty()) {
            pieces.add(pass.constants.apply(Op.LIST, run, type, at));
        }
        return join(pieces, type, at);
    }

    /** Joins by halves, so that many pieces make no deep tree. */
    private Typed join(List<Typed> pieces, Type type, Token at) {
        if (pieces.size() == 1) {
            return pieces.get(0);
        }
        int half = pieces.size() / 2;
        List<Typed> halves =
                List.of(join(pieces.subList(0, half), type, at), join(pieces.subList(half, pieces.size()), type, at));
        return pass.constants.apply(Op.JOIN, halves, type, at);
    }

    private Typed pushed(List<Element> elements, Type type, Token at) {
        List<Node> statements = new ArrayList<>();
        Variable result = start(type, statements);
        Typed read = new Typed(new Node.Read(result), type);
        for (Element element : elements) {
            Typed value = pass.conversions.widen(element.value, type.element(), at);
            Node add;
            if (element.copies == null) {
                add = push(result, value, at);
            } else {
                Typed copies = pass.constants.apply(Op.REPEAT, List.of(value, element.copies), type, at);
                add = new Node.Assign(
                        result,
                        pass.constants
                                .apply(Op.JOIN, List.of(read, copies), type, at)
                                .node(),
                        false);
            }
            statements.add(Branches.onlyIf(element.condition, add));
        }
        return read.after(statements);
    }

    Typed comprehension(Expression.Comprehension comprehension) {
        int changes = pass.frame.inferred.changes();
        Effects outer = pass.begin();
        int mark = pass.frame.scope.open();
        List<Typed> heads = new ArrayList<>();
        List<@Nullable Variable> variables = new ArrayList<>();
        for (Expression.Clause clause : comprehension.clauses()) {
            pass.enter(clause.value().at());
            Token name = clause.variable();
            Typed head = name == null
                    ? pass.conversions.condition(clause.value())
                    : pass.conversions.list(
                            pass.value(clause.value()), "`for`", clause.value().at());
            heads.add(head);
            variables.add(
                    name == null
                            ? null
                            : pass.names
                                    .declareVariable(Binding.Role.LOOP, name, head.element())
                                    .variable());
        }
        Typed element = pass.value(comprehension.element());
        Token at = comprehension.at();
        Type type = new Type.ListOf(element.type());
        Types.requireSmall(type, at);
        List<Node> statements = new ArrayList<>();
        Variable result = start(type, statements);
        Node body = push(result, element, at);
        for (int i = heads.size() - 1; i >= 0; i--) {
            Variable variable = variables.get(i);
            Typed head = heads.get(i);
            body = variable == null || head.isNever()
                    ? Branches.onlyIf(head, body)
                    : new Node.For(new Label(), variable, head.node(), body, at.place());
            pass.leave();
        }
        statements.add(body);
        pass.frame.scope.close(mark);
        Effects effects = pass.end(outer);
        Typed list = new Typed(new Node.Read(result), type).after(statements);
        return changes == pass.frame.inferred.changes() ? pass.constants.fold(list, effects, "", at) : list;
    }

    static Typed empty(Type type) {
        return Typed.constant(type instanceof Type.BagOf ? new Value.Bag(List.of()) : new Value.Items(List.of()), type);
    }

    /** Declares a temporary list that starts empty. */
    static Variable start(Type type, List<Node> statements) {
        Variable list = Variable.temporary(Types.ground(type));
        statements.add(new Node.Assign(list, empty(type).node(), true));
        return list;
    }

    static Node push(Variable list, Typed element, Token at) {
        return element.isNever()
                ? element.node()
                : new Node.Change(Edit.PUSH, list, List.of(), element.node(), Type.NOTHING, at.place());
    }

    static void requireIndexable(Type type, Token at) {
        if (type instanceof Type.BagOf) {
            throw at.error("a bag has no order, so it has no indexes", "`sorted(b)[i]` reads it as an ascending list.");
        }
        if (!(type instanceof Type.ListOf) && !Types.isUnknown(type)) {
            throw at.error(
                    "only a list has indexes, but this is " + Types.describe(type),
                    type instanceof Type.RecordOf ? "Read a field by its name, as in `unit.hp`." : "Remove the index.");
        }
    }
}
