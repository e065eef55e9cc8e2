package kachime.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kachime.base.Limits;
import kachime.tree.Chance;
import kachime.tree.Edit;
import kachime.tree.Label;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import kachime.value.Type;
import org.jspecify.annotations.Nullable;

/**
 * Adds up all that a game reads of a large roll or hand while {@link Dealing} deals it. The list of faces or the bag of
 * cards is then never made. Below, both are called dice.
 */
final class Pool {
    /** The dice at the ascending positions {@code from..<to}, perhaps read from the top. */
    private record View(Node from, Node to, boolean reversed) {
        Node length() {
            return minus(to, from);
        }

        /** Returns the first so many of these dice, or else those after them. */
        View cut(Node count, boolean first) {
            Node middle = reversed
                    ? Nodes.arithmetic(Op.MAX, from, minus(to, count))
                    : Nodes.arithmetic(Op.MIN, to, Nodes.arithmetic(Op.ADD, from, count));
            return first == reversed ? new View(middle, to, reversed) : new View(from, middle, reversed);
        }
    }

    private final Dealing dealing;
    private final Uses uses;
    private final Map<Variable, View> views = new HashMap<>();
    private final Set<Variable> changing;
    private final List<Step> start = new ArrayList<>();
    private final List<Step> eachFace = new ArrayList<>();
    private final View all;

    private Pool(Dealing dealing, List<Step> rest, Uses uses) {
        this.dealing = dealing;
        this.uses = uses;
        changing = Steps.writtenIn(rest);
        all = new View(Nodes.whole(0), dealing.count, false);
        views.put(dealing.result, all);
    }

    static List<Step> count(List<Step> steps, List<Variable> atEnd) {
        List<Step> counted = steps;
        Ranges ranges = null;
        for (Step step : Steps.all(steps)) {
            if (dealsMany(step)) {
                ranges = ranges != null ? ranges : RangeAnalysis.of(Compounds.spell(steps, true), Map.of(), Map.of());
                counted = count(step.outputs().get(0), counted, new Uses(counted, atEnd), ranges);
            }
        }
        return counted;
    }

    private static boolean dealsMany(Step step) {
        return step instanceof Step.Draw draw
                ? draw.chance() == Chance.ROLL
                : step instanceof Step.Change change && change.edit() == Edit.DRAW_MANY;
    }

    private static List<Step> count(Variable result, List<Step> steps, Uses uses, Ranges ranges) {
        List<Step> out = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            Dealing dealing = null;
            if (dealsMany(step) && step.outputs().contains(result)) {
                dealing = step instanceof Step.Draw roll
                        ? Dealing.ofRoll(roll, ranges)
                        : Dealing.ofHand((Step.Change) step, steps.subList(0, i), uses, ranges);
            }
            if (dealing == null) {
                out.add(
                        step.bodies().isEmpty()
                                ? step
                                : step.map(node -> node, body -> count(result, body, uses, ranges)));
                continue;
            }
            List<Step> rest = steps.subList(i + 1, steps.size());
            Pool pool = new Pool(dealing, rest, uses);
            List<Step> rewritten = pool.rewrite(rest);
            if (pool.hasReplacedAll(rest, rewritten)) {
                dealing.addTo(out, pool.start, pool.eachFace);
                return Nodes.joined(out, rewritten);
            }
            if (dealing.isSingle()) {
                dealing.addHandTo(out);
            } else {
                out.add(step);
            }
        }
        return out;
    }

    private boolean hasReplacedAll(List<Step> rest, List<Step> rewritten) {
        Set<Step> within = Collections.newSetFromMap(new IdentityHashMap<>());
        within.addAll(Steps.all(rest));
        for (Variable list : views.keySet()) {
            if (uses.writes(list).size() != 1 || !within.containsAll(uses.reads(list)) || uses.isSeen(list)) {
                return false;
            }
        }
        for (Step step : Steps.all(rewritten)) {
            if (!Collections.disjoint(Steps.reads(step), views.keySet())) {
                return false;
            }
        }
        return true;
    }

    private static Node minus(Node first, Node second) {
        return Nodes.arithmetic(Op.SUBTRACT, first, second);
    }

    private List<Step> rewrite(List<Step> steps) {
        List<Step> out = new ArrayList<>();
        for (Step step : steps) {
            View view = step.inputs().size() == 1 ? view(step.inputs().get(0)) : null;
            if (view != null && step instanceof Step.Assign assign) {
                views.put(assign.target(), view);
            } else if (view == null || !(step instanceof Step.For walk) || !sumUp(walk, view, out)) {
                out.add(step.map(this::read, this::rewrite));
            }
        }
        return out;
    }

    private @Nullable View view(Node node) {
        if (node instanceof Node.Read read) {
            return views.get(read.variable());
        }
        View inner = node instanceof Node.Apply apply && !apply.operands().isEmpty()
                ? view(apply.operands().get(0))
                : null;
        if (inner == null) {
            return null;
        }
        if (Uses.unordered(node) != node) {
            return new View(inner.from(), inner.to(), Nodes.is(node, Op.REVERSED) && !inner.reversed());
        }
        boolean cuts = Nodes.is(node, Op.TAKE) || Nodes.is(node, Op.DROP);
        return cuts && isCount(Nodes.parts(node).get(1))
                ? inner.cut(Nodes.parts(node).get(1), Nodes.is(node, Op.TAKE))
                : null;
    }

    private static boolean isCount(Node node) {
        return node instanceof Node.Constant constant
                && Range.of(constant.value()).within(0, Limits.DICE);
    }

    /** Returns how many dice of a view show the face at hand. */
    private Node copies(View view) {
        if (view.from() == all.from() && view.to() == all.to()) {
            return Nodes.read(dealing.copies);
        }
        Node below = minus(dealing.count, Nodes.read(dealing.left));
        Node to = Nodes.arithmetic(Op.MIN, view.to(), Nodes.arithmetic(Op.ADD, below, Nodes.read(dealing.copies)));
        return Nodes.arithmetic(Op.MAX, Nodes.whole(0), minus(to, Nodes.arithmetic(Op.MAX, view.from(), below)));
    }

    /** Returns the sum of something over the faces. */
    private Node total(Node term) {
        Variable sum = new Variable(dealing.result.name(), term.type());
        start.add(new Step.Assign(sum, Nodes.blank(term.type())));
        eachFace.add(Steps.add(sum, term));
        return Nodes.read(sum);
    }

    private Node sum(View view, Node each) {
        return total(Nodes.arithmetic(Op.MULTIPLY, each, copies(view)));
    }

    private Node read(Node node) {
        List<Node> parts = Nodes.parts(node);
        boolean distinct = Nodes.is(node, Op.LEN) && Nodes.is(parts.get(0), Op.DISTINCT);
        View view = node instanceof Node.Apply && !parts.isEmpty()
                ? view(distinct ? Nodes.parts(parts.get(0)).get(0) : parts.get(Nodes.is(node, Op.IN) ? 1 : 0))
                : null;
        if (view == null) {
            return Nodes.withParts(node, this::read);
        }
        Node.Apply apply = (Node.Apply) node;
        Node other = parts.get(apply.op() == Op.IN ? 0 : parts.size() - 1);
        boolean steady = Nodes.parts(other).isEmpty() && !Nodes.readsAny(other, changing);
        boolean adds = apply.op() != Op.LEN && apply.op() != Op.COUNT && apply.op() != Op.IN;
        if ((adds && node.type() != Type.WHOLE) || (distinct && dealing.isSingle())) {
            return Nodes.withParts(node, this::read);
        }
        return switch (apply.op()) {
            case LEN ->
                distinct ? total(Nodes.oneIf(Nodes.test(Op.GREATER, copies(view), Nodes.whole(0)))) : view.length();
            case SUM -> sum(view, Nodes.read(dealing.value));
            case COUNT -> steady ? countOf(view, other) : node;
            case IN -> steady ? Nodes.test(Op.GREATER, countOf(view, other), Nodes.whole(0)) : node;
            case INDEX -> isCount(other) ? first(view.cut(other, false), apply) : node;
            case LEAST, GREATEST -> first(new View(view.from(), view.to(), apply.op() == Op.GREATEST), apply);
            default -> node;
        };
    }

    private Node countOf(View view, Node wanted) {
        return sum(view, Nodes.oneIf(Nodes.test(Op.EQUAL, Nodes.read(dealing.value), wanted)));
    }

    private Node first(View view, Node.Apply asking) {
        Node none = Nodes.blank(new Type.ListOf(Type.WHOLE));
        Node fault = new Node.Apply(Op.LEAST, List.of(none), Type.WHOLE, asking.place());
        Node filled = Nodes.test(Op.GREATER, view.length(), Nodes.whole(0));
        return new Node.If(filled, sum(view.cut(Nodes.whole(1), true), Nodes.read(dealing.value)), fault, Type.WHOLE);
    }

    /** Runs a loop's body once for each face, if all that it does is add to variables what follows from the face. */
    private boolean sumUp(Step.For walk, View view, List<Step> out) {
        List<Variable> outer =
                Nodes.joined(uses.liveness().before(walk), uses.liveness().after(walk));
        Set<Variable> written = Steps.writtenIn(walk.body());
        if (!isHarmless(walk, written)) {
            return false;
        }
        written.retainAll(outer);
        Map<Variable, Variable> deltas = new LinkedHashMap<>();
        for (Variable variable : written) {
            boolean pushed = dealing.isSingle() && !view.reversed() && isOnlyPushedOnto(variable, walk.body());
            if (!pushed && !Region.isOnlyAddedTo(variable, walk.body())) {
                return false;
            }
            deltas.put(variable, new Variable(pushed ? dealing.result.name() : "", variable.type()));
        }
        Label once = new Label();
        eachFace.add(new Step.Assign(walk.variable(), Nodes.read(dealing.value)));
        for (Variable delta : deltas.values()) {
            (delta.type().isNumber() ? eachFace : start).add(new Step.Assign(delta, Nodes.blank(delta.type())));
        }
        Step body = new Step.Block(once, Steps.rewrite(walk.body(), (step, into) -> {
            Variable delta =
                    step.outputs().isEmpty() ? null : deltas.get(step.outputs().get(0));
            if (delta != null) {
                into.add(Steps.add(delta, Objects.requireNonNull(Steps.increment(step))));
            } else if (step instanceof Step.Change push && deltas.containsKey(push.variable())) {
                into.add(Steps.edit(
                        Edit.PUSH, Objects.requireNonNull(deltas.get(push.variable())), push.operand(), null));
            } else {
                into.add(
                        step instanceof Step.Jump jump && jump.label() == walk.label()
                                ? new Step.Jump(once, false)
                                : step);
            }
        }));
        eachFace.add(Steps.when(Nodes.test(Op.GREATER, copies(view), Nodes.whole(0)), body));
        for (Map.Entry<Variable, Variable> delta : deltas.entrySet()) {
            Variable variable = delta.getKey();
            Node added = Nodes.read(delta.getValue());
            out.add(
                    variable.type().isNumber()
                            ? Steps.add(variable, sum(view, added))
                            : new Step.Assign(
                                    variable, Nodes.apply(Op.JOIN, variable.type(), Nodes.read(variable), added)));
        }
        return true;
    }

    private static boolean isOnlyPushedOnto(Variable list, List<Step> steps) {
        for (Step step : Steps.all(steps)) {
            boolean pushes = step instanceof Step.Change change
                    && change.edit() == Edit.PUSH
                    && change.path().isEmpty();
            boolean touches = pushes
                    ? Nodes.variables(step.inputs().get(0)).contains(list)
                    : Steps.reads(step).contains(list) || step.outputs().contains(list);
            if (touches) {
                return false;
            }
        }
        return true;
    }

    /** Tells whether a body can run early, even where the loop is then never reached. */
    private boolean isHarmless(Step.For walk, Set<Variable> written) {
        Faults faults = new Faults(walk.body(), new Ranges(false));
        for (Step step : Steps.all(walk.body())) {
            boolean breaks = step instanceof Step.Jump jump && jump.label() == walk.label() && !jump.again();
            if (breaks || faults.isRisky(step)) {
                return false;
            }
            for (Node input : step.inputs()) {
                if (!faults.risks(input).isEmpty()) {
                    return false;
                }
            }
            for (Variable read : Steps.reads(step)) {
                boolean own = read == walk.variable() || written.contains(read);
                if (views.containsKey(read) || (changing.contains(read) && !own)) {
                    return false;
                }
            }
        }
        return Steps.arePlain(List.of(walk));
    }
}
