package kachime.interpret;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.model.Manner;
import kachime.tree.Node;
import kachime.tree.Player;
import kachime.tree.Variable;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Follows every way in which chance can go through a node, with exact probabilities. It merges nothing, and plays each
 * path again from the start at each event, so it is slow, and too simple to be wrong.
 */
public final class Paths {
    private static final int EFFORT_FOR_EACH_PATH = 2_000;

    private final Node node;
    private final Map<Variable, Value> variables;
    private final Choices choices;
    private final int limit;
    private final Meter meter;
    private final List<Path> paths = new ArrayList<>();

    /**
     * One way through.
     *
     * @param events the outcome of each event and each random choice, as {@code trace --events} takes them
     * @param value an empty list for a statement, and at a fault
     * @param variables those given and all that were assigned
     * @param stopped whether it met a {@code stop}
     * @param fault what ended it, with the variables but without a replay
     */
    public record Path(
            Fraction probability,
            List<Value> events,
            Value value,
            Map<Variable, Value> variables,
            boolean stopped,
            @Nullable KachimeException fault) {}

    /** The start of some paths, as a list that is linked backwards. */
    private record Start(@Nullable Start before, Value outcome, int length, Fraction probability, long order) {
        List<Value> events() {
            Value[] events = new Value[length];
            for (Start start = this; start.before != null; start = start.before) {
                events[start.length - 1] = start.outcome;
            }
            return Arrays.asList(events);
        }
    }

    private Paths(Node node, Map<Variable, Value> variables, Choices choices, int limit) {
        this.node = node;
        this.variables = variables;
        this.choices = choices;
        this.limit = limit;
        this.meter = new Meter(Long.MAX_VALUE, Interpreter.EFFORT / 10 + (long) limit * EFFORT_FOR_EACH_PATH, null);
    }

    /** Returns all paths through a node without choices. If there are more than {@code limit}, it throws a limit. */
    public static List<Path> all(Node node, Map<Variable, Value> variables, int limit) {
        return new Paths(node, variables, Choices.NONE, limit).all();
    }

    /** Returns all paths where the players play at random or as usual. */
    public static List<Path> all(
            Node node, Map<Variable, Value> variables, Function<Player, Manner> manners, int limit) {
        return new Paths(node, variables, new Choices(manners, null), limit).all();
    }

    /**
     * Returns the likeliest paths, likeliest first, until about {@code limit} have been begun. Their probabilities sum
     * to 1 only if none is left out.
     */
    public static List<Path> likeliest(
            Node node, Map<Variable, Value> variables, Function<Player, Manner> manners, int limit) {
        Paths search = new Paths(node, variables, new Choices(manners, null), limit);
        search.follow(new PriorityQueue<>(
                Comparator.comparing(Start::probability).reversed().thenComparingLong(Start::order)));
        return search.paths;
    }

    private List<Path> all() {
        if (!follow(new ArrayDeque<>())) {
            throw KachimeException.limit(
                    null, "chance has too many ways to go here to follow them one by one", "Use fewer random events.");
        }
        return paths;
    }

    /** Tells whether every path was followed to its end. */
    private boolean follow(Queue<Start> open) {
        open.add(new Start(null, Walker.NOTHING, 0, Fraction.ONE, 0));
        long begun = 1;
        boolean whole = true;
        while (!open.isEmpty() && paths.size() + open.size() <= limit) {
            Start start = open.remove();
            try {
                paths.add(play(start));
            } catch (Luck.RanOut ranOut) {
                Fraction listed = Fraction.ZERO;
                for (Map.Entry<Value, Fraction> outcome :
                        ranOut.draw.outcomes(limit).entrySet()) {
                    Fraction probability = start.probability.multiply(outcome.getValue());
                    open.add(new Start(start, outcome.getKey(), start.length + 1, probability, begun++));
                    listed = listed.add(outcome.getValue());
                }
                whole &= listed.equals(Fraction.ONE);
            } catch (Meter.CutOff cutOff) {
                return false;
            }
        }
        return whole && open.isEmpty();
    }

    private Path play(Start start) {
        List<Value> events = start.events();
        Iterator<Value> outcomes = events.iterator();
        Luck luck = draw -> {
            if (!outcomes.hasNext()) {
                throw new Luck.RanOut(draw);
            }
            return outcomes.next();
        };
        Scope scope = new Scope(variables);
        Value value = Walker.NOTHING;
        boolean stopped = false;
        KachimeException fault = null;
        try {
            value = new Walker(scope, luck, choices, Witness.NOBODY, meter).value(node);
        } catch (Walker.Returned returned) {
            value = returned.value;
        } catch (Walker.Stopped stop) {
            stopped = true;
        } catch (KachimeException met) {
            fault = met.withVariables(scope.shown());
        }
        return new Path(start.probability, events, value, scope.all(), stopped, fault);
    }
}
