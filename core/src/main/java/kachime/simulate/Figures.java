package kachime.simulate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Warning;
import kachime.interpret.Interpreter;
import kachime.tree.Figure;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Report;
import kachime.tree.Variable;
import kachime.value.Type;
import kachime.value.Value;

/**
 * The interval of a figure. The batches tell how its means err together, and so along which line they would move it
 * most. The interval is the figure's range as the means go along that line, each within its own interval. For a linear
 * figure that is the delta method, and for a figure of one mean it is the image of that mean's interval.
 */
final class Figures {
    private static final int POINTS_ON_EACH_SIDE = 16;

    private final Figure figure;
    private final Sample sample;
    private final List<Report> reports = new ArrayList<>();
    private final List<Answer> means = new ArrayList<>();

    Figures(Figure figure, Sample sample, Map<Report, List<Answer>> solved) {
        this.figure = figure;
        this.sample = sample;
        for (Figure.Mean mean : figure.means()) {
            if (!reports.contains(mean.report())) {
                List<Answer> answers = sample.answers.get(mean.report().name());
                reports.add(mean.report());
                means.add((answers != null ? answers : solved.getOrDefault(mean.report(), List.of())).get(0));
            }
        }
    }

    /** Adds the figure's answer to the sample. */
    void answer() {
        Answer.Builder answer = Answer.builder(figure.name(), Answer.Kind.FIGURE, Method.SIMULATE);
        boolean defined = true;
        for (Answer mean : means) {
            defined &= Double.isFinite(mean.value());
            for (Warning warning : mean.warnings()) {
                if (!answer.build().warns(warning.code())) {
                    answer.warn(warning.code(), "for " + mean.name() + ", " + warning.message());
                }
            }
        }
        double value = defined ? at(figure.value(), new double[means.size()], 0) : Double.NaN;
        if (Double.isFinite(value)) {
            estimate(answer, value);
        } else {
            answer.warn(Warning.Code.UNDEFINED, "it has no value at the means that these trials gave.");
        }
        sample.answers.put(figure.name(), List.of(answer.build()));
    }

    private void estimate(Answer.Builder answer, double value) {
        double[] pulls = new double[Batches.COUNT];
        double[] line = line(value, pulls);
        double low = value;
        double high = value;
        for (int point = -POINTS_ON_EACH_SIDE; point <= POINTS_ON_EACH_SIDE; point++) {
            double there = at(figure.value(), line, (double) point / POINTS_ON_EACH_SIDE);
            low = Math.min(low, there);
            high = Math.max(high, there);
        }
        if (Double.isFinite(high - low) && !hasPole(figure.value())) {
            answer.estimate(Estimate.of(value, low, high));
            sample.pulls.put(figure.name(), pulls);
        } else {
            answer.estimate(Estimate.of(value, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY))
                    .warn(
                            Warning.Code.WIDE,
                            "within the intervals of its means it has no bound, as when a divisor may be 0."
                                    + " Play more trials.");
        }
    }

    /** Returns how far towards an end of its interval each mean goes, and fills in the figure's own pulls. */
    private double[] line(double value, double[] pulls) {
        int count = means.size();
        double[][] directions = new double[count][];
        double[] alone = new double[count];
        double[] together = new double[Batches.COUNT];
        for (int i = 0; i < count; i++) {
            double up = at(figure.value(), only(i), 1) - value;
            double down = value - at(figure.value(), only(i), -1);
            double effect = up * down > 0 ? (up + down) / 2 : Math.abs(up) > Math.abs(down) ? up : down;
            double[] own = sample.pulls.getOrDefault(means.get(i).name(), new double[Batches.COUNT]);
            double length = Sample.length(own);
            double halfWidth = (means.get(i).high() - means.get(i).low()) / 2;
            // A mean that did not vary in these trials says nothing of how it goes with the others.
            alone[i] = length == 0 ? effect : 0;
            directions[i] = new double[Batches.COUNT];
            for (int batch = 0; length > 0 && halfWidth > 0 && batch < Batches.COUNT; batch++) {
                directions[i][batch] = own[batch] / length;
                together[batch] += effect * directions[i][batch];
                pulls[batch] += effect * (own[batch] / halfWidth);
            }
        }
        double total = StrictMath.hypot(Sample.length(together), Sample.length(alone));
        double[] line = new double[count];
        for (int i = 0; i < count; i++) {
            double along = alone[i];
            for (int batch = 0; batch < Batches.COUNT; batch++) {
                along += directions[i][batch] * together[batch];
            }
            line[i] = total == 0 ? 1 : along / total;
        }
        return line;
    }

    private double[] only(int mean) {
        double[] line = new double[means.size()];
        line[mean] = 1;
        return line;
    }

    /** Tells whether a divisor changes its sign within the interval of one of the means. */
    private boolean hasPole(Node node) {
        if (!(node instanceof Node.Apply apply)) {
            return false;
        }
        List<Node> operands = apply.operands();
        boolean divides = apply.op() == Op.DIVIDE || apply.op() == Op.FLOOR_DIVIDE;
        boolean inverts = (apply.op() == Op.POWER || apply.op() == Op.POW) && at(operands.get(1), only(0), 0) < 0;
        for (int i = 0; (divides || inverts) && i < means.size(); i++) {
            Node divisor = operands.get(divides ? 1 : 0);
            if (Math.signum(at(divisor, only(i), -1)) != Math.signum(at(divisor, only(i), 1))) {
                return true;
            }
        }
        for (Node operand : operands) {
            if (hasPole(operand)) {
                return true;
            }
        }
        return false;
    }

    /** Returns a node's value at this distance along a line, or NaN if it has none. */
    private double at(Node node, double[] line, double distance) {
        Map<Variable, Value> variables = new HashMap<>();
        for (Figure.Mean mean : figure.means()) {
            int i = reports.indexOf(mean.report());
            Answer answer = means.get(i);
            double share = Math.max(-1, Math.min(1, line[i] * distance));
            double end = share > 0 ? answer.high() : answer.low();
            double moved = share == 0 ? answer.value() : answer.value() * (1 - Math.abs(share)) + end * Math.abs(share);
            if (!Double.isFinite(moved)) {
                return Double.NaN;
            }
            Fraction exact = answer.exact();
            variables.put(
                    mean.variable(),
                    mean.variable().type() == Type.REAL
                            ? new Value.Real(moved)
                            : Value.of(exact != null ? exact : Fraction.exactly(moved)));
        }
        try {
            return Interpreter.evaluate(node, variables).number().doubleValue();
        } catch (KachimeException undefined) {
            return Double.NaN;
        }
    }
}
