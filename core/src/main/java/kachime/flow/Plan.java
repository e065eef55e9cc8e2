package kachime.flow;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kachime.tree.Node;
import kachime.tree.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A game as the explorer walks it.
 *
 * @param points the first is the end, and the last the start
 * @param gains the variables in which an edge sums what it adds to each tally; no state holds them
 * @param windows what each saturating variable is clamped to
 */
public record Plan(
        List<Step> steps,
        List<Point> points,
        List<Readout> readouts,
        List<Variable> gains,
        Map<Variable, Range> windows,
        Ranges ranges) {

    static Plan of(List<Step> body, Map<Variable, Range> given, List<Variable> atEnd, Draft draft) {
        List<Step> steps = new ArrayList<>();
        steps.add(new Step.Check(Nodes.YES));
        steps.addAll(body);
        steps.add(new Step.Check(Nodes.YES));
        List<Point> points = Graph.points(steps, Liveness.of(steps, atEnd), draft.gains());
        IdentityHashMap<Step, List<Variable>> watched = new IdentityHashMap<>();
        for (Point point : points) {
            if (point.event() instanceof Step.Summary summary) {
                watched.put(summary, point.kept());
            }
            if (point.first != point.event() || !watched.containsKey(point.first)) {
                watched.put(point.first, point.variables);
            }
        }
        Ranges ranges = RangeAnalysis.of(steps, given, watched);
        Map<Variable, Integer> moves = Layout.moves(steps);
        for (Point point : points) {
            point.layout = Layout.of(point.variables, variable -> ranges.before(point.first, variable), moves);
        }
        return new Plan(steps, points, draft.readouts(), draft.gains(), draft.windows(), ranges);
    }

    /** Returns the plan of a region by itself, from its inputs to its outputs. */
    public Plan within(Step.Summary summary) {
        Map<Variable, Range> given = new LinkedHashMap<>();
        for (Variable input : summary.reads()) {
            given.put(input, ranges.before(summary, input));
        }
        return of(summary.steps(), given, summary.outputs(), Draft.EMPTY);
    }

    public Point start() {
        return points.get(points.size() - 1);
    }

    public Point end() {
        return points.get(0);
    }

    /** Returns the point of a choice, or null if the text can never get there. */
    public @Nullable Point choice(int site) {
        for (Point point : points) {
            if (point.event() instanceof Step.Choice choice && choice.site() == site) {
                return point;
            }
        }
        return null;
    }

    /** Returns the nodes that give the state at a choice from the game's own variables, in its layout's order. */
    public List<Node> sees(int site) {
        Point point = choice(site);
        List<Node> sees = new ArrayList<>();
        for (Variable variable :
                point == null ? List.<Variable>of() : point.layout().variables()) {
            sees.add(Saturation.clamped(variable, windows));
        }
        return sees;
    }

    /** Tells whether the variables' ranges allow any state at a point. */
    public boolean reaches(Point point) {
        return ranges.reaches(point.first);
    }

    /** Returns, for each point, whether it is an event to each of whose states only one edge leads. */
    public boolean[] passing() {
        return new Passages(this).find();
    }

    /** Returns an upper bound on the number of states. */
    public double bound() {
        double bound = 0;
        for (Point point : points) {
            bound += reaches(point) ? point.layout().bound() : 0;
        }
        return bound;
    }
}
