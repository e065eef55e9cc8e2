package kachime.engine;

import java.util.List;
import java.util.Map;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** Evaluates a figure by interval arithmetic: the result holds for any means within their bounds. */
final class Enclosure {
    private final Map<Variable, Bounds> means;

    private Enclosure(Map<Variable, Bounds> means) {
        this.means = means;
    }

    static Bounds of(Node figure, Map<Variable, Bounds> means) {
        return new Enclosure(means).number(figure);
    }

    private Bounds number(Node node) {
        if (node instanceof Node.Constant constant) {
            return number(constant.value());
        }
        if (node instanceof Node.Read read) {
            return means.getOrDefault(read.variable(), Bounds.ANYTHING);
        }
        return node instanceof Node.Apply apply && !apply.operands().isEmpty() ? apply(apply) : Bounds.ANYTHING;
    }

    private static Bounds number(Value value) {
        boolean plain = value instanceof Value.Exact || value instanceof Value.Real || value instanceof Value.YesNo;
        return plain ? Bounds.of(value.number()) : Bounds.ANYTHING;
    }

    private Bounds apply(Node.Apply node) {
        List<Node> operands = node.operands();
        if (operands.get(0).type() instanceof Type.ListOf) {
            return ofList(node);
        }
        Bounds x = number(operands.get(0));
        Bounds y = operands.size() > 1 ? number(operands.get(1)) : Bounds.ANYTHING;
        return switch (node.op()) {
            case CONVERT -> x;
            case ADD -> x.plus(y);
            case SUBTRACT -> x.plus(y.negated());
            case MULTIPLY -> x.times(y);
            case DIVIDE -> x.over(y);
            case FLOOR_DIVIDE -> x.over(y).floor();
            case MODULO -> x.plus(y.times(x.over(y).floor()).negated());
            case POWER, POW -> x.power(y);
            case NEGATE -> x.negated();
            case ABS -> x.abs();
            case SIGN -> new Bounds(Math.signum(x.low()), Math.signum(x.high()));
            case FLOOR -> x.floor();
            case CEIL -> x.negated().floor().negated();
            case ROUND -> new Bounds(round(x.low()), round(x.high()));
            case LN -> Bounds.around(StrictMath.log(Math.max(0, x.low())), StrictMath.log(x.high()));
            case EXP -> Bounds.around(StrictMath.exp(x.low()), StrictMath.exp(x.high()));
            case SQRT ->
                Bounds.around(Math.sqrt(Math.max(0, x.low())), Math.sqrt(x.high()))
                        .greatest(Bounds.of(0));
            case MIN -> x.least(y);
            case MAX -> x.greatest(y);
            case CLAMP -> x.greatest(y).least(number(operands.get(2)));
            case NOT -> Bounds.of(1).plus(x.negated()).greatest(Bounds.of(0)).least(Bounds.of(1));
            case LESS -> truth(x.high() < y.low(), x.low() >= y.high());
            case LESS_OR_EQUAL -> truth(x.high() <= y.low(), x.low() > y.high());
            case GREATER -> truth(x.low() > y.high(), x.high() <= y.low());
            case GREATER_OR_EQUAL -> truth(x.low() >= y.high(), x.high() < y.low());
            default -> node.type() == Type.YES_NO ? truth(false, false) : Bounds.ANYTHING;
        };
    }

    private Bounds ofList(Node.Apply node) {
        List<Bounds> elements = elements(node.operands().get(0));
        if (elements == null || elements.isEmpty()) {
            return Bounds.ANYTHING;
        }
        return switch (node.op()) {
            case LEN -> Bounds.of(elements.size());
            case SUM -> elements.stream().reduce(Bounds::plus).orElseThrow();
            case LEAST -> elements.stream().reduce(Bounds::least).orElseThrow();
            case GREATEST -> elements.stream().reduce(Bounds::greatest).orElseThrow();
            case INDEX -> element(elements, number(node.operands().get(1)));
            default -> Bounds.ANYTHING;
        };
    }

    private @Nullable List<Bounds> elements(Node list) {
        if (list instanceof Node.Constant constant) {
            return constant.value().parts().stream().map(Enclosure::number).toList();
        }
        if (!(list instanceof Node.Apply apply)) {
            return null;
        }
        if (apply.op() == Op.LIST) {
            return apply.operands().stream().map(this::number).toList();
        }
        return apply.op() == Op.CONVERT ? elements(apply.operands().get(0)) : null;
    }

    private static Bounds element(List<Bounds> elements, Bounds index) {
        boolean known = index.isPoint() && index.low() >= 0 && index.low() < elements.size();
        return known ? elements.get((int) index.low()) : Bounds.ANYTHING;
    }

    private static Bounds truth(boolean surelyTrue, boolean surelyFalse) {
        return new Bounds(surelyTrue ? 1 : 0, surelyFalse ? 0 : 1);
    }

    /** Halves go away from zero. */
    private static double round(double x) {
        double whole = Math.floor(Math.abs(x));
        return Math.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
    }
}
