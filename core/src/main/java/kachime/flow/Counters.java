package kachime.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kachime.tree.Edit;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a list or a bag that is only added to, and of which only lengths, sums, counts and extremes are read, by
 * those numbers. A hand or a comprehension then costs as many states as they have values, not as it has orders.
 */
final class Counters {
    /** A running figure: LEN, SUM, LEAST, GREATEST, or the COUNT of a value. */
    private record Figure(Op op, Node counted) {
        boolean is(Figure other) {
            return op == other.op
                    && ((Node.Constant) counted).value().compareTo(((Node.Constant) other.counted).value()) == 0;
        }
    }

    /** Variables that are copied to one another. */
    private final Set<Variable> group = new LinkedHashSet<>();

    private final List<Figure> figures = new ArrayList<>();
    private final Map<Variable, Map<Integer, Variable>> counters = new HashMap<>();
    private boolean possible = true;

    private Counters() {}

    static List<Step> fold(List<Step> steps, List<Variable> atEnd) {
        Uses uses = new Uses(steps, atEnd);
        Set<Variable> tried = new HashSet<>();
        List<Step> folded = steps;
        for (Variable variable : uses.variables()) {
            Counters counters = new Counters();
            if (!tried.contains(variable) && counters.admits(variable, uses)) {
                folded = Steps.rewrite(Steps.mapInputs(folded, counters::read), counters::write);
            }
            tried.addAll(counters.group);
        }
        return folded;
    }

    private static @Nullable Variable copied(Step step) {
        return step instanceof Step.Assign assign && Uses.unordered(assign.value()) instanceof Node.Read read
                ? read.variable()
                : null;
    }

    private void gather(Variable variable, Uses uses) {
        if (group.add(variable)) {
            for (Step step : Nodes.joined(uses.writes(variable), uses.reads(variable))) {
                Variable source = copied(step);
                if (source != null) {
                    gather(source, uses);
                    gather(step.outputs().get(0), uses);
                }
            }
        }
    }

    private boolean admits(Variable first, Uses uses) {
        gather(first, uses);
        boolean grows = false;
        for (Variable variable : group) {
            for (Step step : uses.writes(variable)) {
                grows |= !restarts(step);
                possible &= copied(step) != null || added(step, variable) != null;
            }
        }
        for (Variable variable : possible && grows ? group : Set.<Variable>of()) {
            for (Step step : uses.reads(variable)) {
                List<Node> added = added(step, variable);
                for (Node input : copied(step) != null ? List.<Node>of() : added != null ? added : step.inputs()) {
                    possible &= !Nodes.readsAny(read(input), group);
                }
            }
            possible = possible && !uses.isSeen(variable);
        }
        return possible && grows;
    }

    private static boolean restarts(Step step) {
        return step instanceof Step.Assign assign && !Nodes.is(assign.value(), Op.JOIN);
    }

    /** Returns the elements that a step adds to a variable or starts it with; null if it does anything else. */
    private static @Nullable List<Node> added(Step step, Variable variable) {
        if (step instanceof Step.Change change) {
            boolean adds = change.variable() == variable
                    && change.path().isEmpty()
                    && (change.edit() == Edit.PUSH || change.edit() == Edit.ADD);
            return adds ? change.inputs() : null;
        }
        if (!(step instanceof Step.Assign assign) || assign.target() != variable) {
            return null;
        }
        Node value = assign.value();
        if (Nodes.is(value, Op.JOIN) && Nodes.isRead(Nodes.parts(value).get(0), variable)) {
            value = Nodes.parts(value).get(1);
        }
        value = Uses.unordered(value);
        if (value instanceof Node.Constant constant && constant.value().parts().size() <= 8) {
            List<Node> elements = new ArrayList<>();
            for (Value element : constant.value().parts()) {
                elements.add(new Node.Constant(element, value.type().element()));
            }
            return elements;
        }
        return Nodes.is(value, Op.LIST) ? Nodes.parts(value) : null;
    }

    private Node counter(Variable variable, Op op, Node counted) {
        Figure wanted = new Figure(op, counted);
        int position = 0;
        while (position < figures.size() && !figures.get(position).is(wanted)) {
            position++;
        }
        if (position == figures.size()) {
            figures.add(wanted);
        }
        return Nodes.read(counter(variable, position));
    }

    private Variable counter(Variable variable, int figure) {
        Op op = figures.get(figure).op();
        Type type =
                op == Op.LEN || op == Op.COUNT ? Type.WHOLE : variable.type().element();
        return counters.computeIfAbsent(variable, key -> new HashMap<>())
                .computeIfAbsent(figure, key -> new Variable(variable.name(), type));
    }

    /** Returns a node with counters in place of the figures that it reads. */
    private Node read(Node node) {
        List<Node> parts = Nodes.parts(node);
        Node list = parts.isEmpty() ? node : Uses.unordered(parts.get(Nodes.is(node, Op.IN) ? 1 : 0));
        if (!(node instanceof Node.Apply apply && list instanceof Node.Read read && group.contains(read.variable()))) {
            return Nodes.withParts(node, this::read);
        }
        Variable variable = read.variable();
        Node zero = Nodes.whole(0);
        Node counted = parts.get(apply.op() == Op.IN ? 0 : parts.size() - 1);
        boolean constant = counted instanceof Node.Constant;
        return switch (apply.op()) {
            case LEN -> counter(variable, Op.LEN, zero);
            case SUM -> node.type().isNumber() ? counter(variable, Op.SUM, zero) : node;
            case COUNT -> constant ? counter(variable, Op.COUNT, counted) : node;
            case IN -> constant ? Nodes.test(Op.GREATER, counter(variable, Op.COUNT, counted), zero) : node;
            case ANY -> Nodes.test(Op.GREATER, counter(variable, Op.COUNT, Nodes.YES), zero);
            case ALL -> Nodes.test(Op.EQUAL, counter(variable, Op.COUNT, Nodes.NO), zero);
            case LEAST, GREATEST -> {
                Node fault =
                        new Node.Apply(apply.op(), List.of(Nodes.blank(variable.type())), node.type(), apply.place());
                Node filled = Nodes.test(Op.GREATER, counter(variable, Op.LEN, zero), zero);
                yield new Node.If(filled, counter(variable, apply.op(), zero), fault, node.type());
            }
            default -> Nodes.withParts(node, this::read);
        };
    }

    private void write(Step step, List<Step> out) {
        Variable variable = step instanceof Step.Change change
                ? change.variable()
                : step instanceof Step.Assign assign ? assign.target() : null;
        if (variable == null || !group.contains(variable)) {
            out.add(step);
            return;
        }
        Variable source = copied(step);
        List<Node> elements = new ArrayList<>();
        for (Node element : source != null ? List.<Node>of() : Objects.requireNonNull(added(step, variable))) {
            elements.add(Compounds.fixed(element, out));
        }
        for (int i = 0; restarts(step) && i < figures.size(); i++) {
            Variable counter = counter(variable, i);
            out.add(new Step.Assign(
                    counter, source == null ? Nodes.blank(counter.type()) : Nodes.read(counter(source, i))));
        }
        for (Node element : elements) {
            // An extreme looks at the length, which is listed before it and must still be the old one.
            for (int i = figures.size() - 1; i >= 0; i--) {
                out.add(update(variable, i, element));
            }
        }
    }

    private Step update(Variable variable, int position, Node element) {
        Figure figure = figures.get(position);
        Variable counter = counter(variable, position);
        return switch (figure.op()) {
            case LEN -> Steps.add(counter, Nodes.whole(1));
            case SUM -> Steps.add(counter, element);
            case COUNT -> Steps.add(counter, Nodes.oneIf(Nodes.test(Op.EQUAL, element, figure.counted())));
            default -> {
                Node filled = Nodes.test(Op.GREATER, counter(variable, Op.LEN, Nodes.whole(0)), Nodes.whole(0));
                Node better = Nodes.apply(
                        figure.op() == Op.LEAST ? Op.MIN : Op.MAX, counter.type(), Nodes.read(counter), element);
                yield new Step.Assign(counter, new Node.If(filled, better, element, counter.type()));
            }
        };
    }
}
