package kachime.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Warning;
import kachime.interpret.Interpreter;
import kachime.tree.Figure;
import kachime.tree.Node;
import kachime.tree.Report;
import kachime.tree.Variable;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** Figures whose parts are all exact or proved. Those with a simulated part are the simulation's. */
final class Figures {
    /** How wide a numeric answer may be, as a share of its size. */
    private static final double PROMISED_WIDTH = 1e-9;

    private final Figure figure;
    private final Map<Variable, Value> values = new HashMap<>();
    private final Map<Variable, Bounds> bounds = new HashMap<>();
    private final List<Warning> warnings = new ArrayList<>();
    private Method method;
    private @Nullable String missing;

    private Figures(Figure figure) {
        this.figure = figure;
        this.method = usesReals(figure.value()) ? Method.NUMERIC : Method.EXACT;
    }

    static boolean isSolved(Figure figure, Map<Report, List<Answer>> solved) {
        for (Figure.Mean mean : figure.means()) {
            if (!solved.containsKey(mean.report())) {
                return false;
            }
        }
        return true;
    }

    static boolean usesReals(Node node) {
        if (node instanceof Node.Apply apply) {
            for (Node operand : apply.operands()) {
                if (usesReals(operand)) {
                    return true;
                }
            }
        }
        return node.type() == Type.REAL;
    }

    static List<Answer> answer(Figure figure, Map<Report, List<Answer>> solved, @Nullable Method named) {
        Figures figures = new Figures(figure);
        for (Figure.Mean mean : figure.means()) {
            figures.add(
                    mean.variable(),
                    Objects.requireNonNull(solved.get(mean.report())).get(0));
        }
        Answer answer = figures.answer();
        return List.of(named == Method.NUMERIC ? Answers.asNumeric(answer) : answer);
    }

    private void add(Variable variable, Answer part) {
        method = method.weaker(part.method());
        warnings.addAll(part.warnings());
        Estimate mean = part.estimate();
        if (mean == null || (!Double.isFinite(mean.value()) && mean.exact() == null)) {
            missing = part.name();
            return;
        }
        Fraction exact = mean.exact();
        bounds.put(variable, Bounds.of(mean));
        values.put(
                variable,
                variable.type() == Type.REAL
                        ? new Value.Real(mean.value())
                        : Value.of(exact != null ? exact : Fraction.exactly(mean.value())));
    }

    private Answer answer() {
        Answer.Builder answer = Answer.builder(figure.name(), Answer.Kind.FIGURE, method);
        for (Warning warning : warnings) {
            answer.warn(warning.code(), warning.message());
        }
        if (missing != null) {
            Answer undefined = answer.build();
            return Answers.warned(
                    undefined,
                    Warning.Code.UNDEFINED,
                    "it has no value, because the mean of " + missing + " has none.");
        }
        Value value;
        try {
            value = Interpreter.evaluate(figure.value(), values);
        } catch (KachimeException failure) {
            if (failure.kind() != KachimeException.Kind.FAULT) {
                throw failure;
            }
            boolean sure =
                    bounds.values().stream().allMatch(part -> part.high() - part.low() <= 2 * Math.ulp(part.high()));
            String where = sure ? "it has no value: " : "it has no value at the middle of its parts' bounds: ";
            return answer.warn(Warning.Code.UNDEFINED, where + failure.getMessage() + ".")
                    .build();
        }
        if (method == Method.EXACT) {
            return answer.estimate(Estimate.of(value.number())).build();
        }
        Bounds enclosure = Enclosure.of(figure.value(), bounds);
        Answer enclosed = answer.estimate(Estimate.of(value.number().doubleValue(), enclosure.low(), enclosure.high()))
                .build();
        return enclosure.high() - enclosure.low() <= PROMISED_WIDTH * Math.abs(enclosed.value())
                ? enclosed
                : Answers.warned(
                        enclosed, Warning.Code.WIDE, "the bounds of its parts leave it fewer than nine proved digits.");
    }
}
