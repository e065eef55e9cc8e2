package kachime.interpret;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import kachime.answer.KachimeException;
import kachime.base.Limits;
import kachime.base.Work;
import kachime.model.Rules;
import kachime.model.Strategy;
import kachime.tree.Node;
import kachime.tree.Report;
import kachime.tree.Variable;
import kachime.value.Value;

/** Evaluates single nodes that hold no chance, and explains faults. {@link Paths} follows chance. */
public final class Interpreter {
    /** A second or two: operations, passes of loops, and elements of lists. */
    public static final long EFFORT = 30_000_000;

    private Interpreter() {}

    /**
     * What a node gave, and where it left the variables.
     *
     * @param value an empty list for a statement
     * @param variables those given and all that were assigned
     * @param stopped whether it met a {@code stop}
     */
    public record Effect(Value value, Map<Variable, Value> variables, boolean stopped) {}

    /** Returns the value of a node that reads no variable from outside. Its whole numbers grow as needed. */
    public static Value constant(Node node) {
        return evaluate(node, Map.of());
    }

    /** A value, and the effort that went into it. */
    public record Worked(Value value, long effort) {}

    /** Like {@link #constant(Node)}, and it refuses to spend more than this effort. */
    public static Worked constant(Node node, long mostEffort) {
        Scope scope = new Scope(Map.of());
        Meter meter = new Meter(Long.MAX_VALUE, mostEffort, null);
        Walker walker = new Walker(scope, Luck.NONE, Choices.NONE, Witness.NOBODY, meter).growing();
        return new Worked(run(node, scope, walker).value(), meter.effort());
    }

    /** Returns the value of a node on these variables. Its whole numbers grow as needed. */
    public static Value evaluate(Node node, Map<Variable, Value> variables) {
        Scope scope = new Scope(variables);
        return run(node, scope, withoutChance(scope).growing()).value();
    }

    /** Runs a node on these variables as in a play, where a whole number can overflow. */
    public static Effect run(Node node, Map<Variable, Value> variables) {
        Scope scope = new Scope(variables);
        return run(node, scope, withoutChance(scope));
    }

    private static Walker withoutChance(Scope scope) {
        return new Walker(scope, Luck.NONE, Choices.NONE, Witness.NOBODY, new Meter(Long.MAX_VALUE, EFFORT, null));
    }

    private static Effect run(Node node, Scope scope, Walker walker) {
        try {
            return new Effect(walker.value(node), scope.all(), false);
        } catch (Walker.Returned returned) {
            return new Effect(returned.value, scope.all(), false);
        } catch (Walker.Stopped stopped) {
            return new Effect(Walker.NOTHING, scope.all(), true);
        } catch (Meter.CutOff cutOff) {
            throw KachimeException.limit(
                            cutOff.place,
                            "this takes too long to work out, and may never end",
                            "Check that its loops end, or make them shorter.")
                    .withVariables(scope.shown());
        } catch (KachimeException fault) {
            throw fault.withVariables(scope.shown());
        }
    }

    /**
     * Plays along these outcomes, one for each event and each random or mixed choice, and then evaluates the reports.
     * Returns the fault that this meets, with the variables and with {@code --events} as its replay, or nothing if the
     * play ends, or the outcomes run out or do not fit, before one.
     */
    public static Optional<KachimeException> faultAlong(
            Rules rules, Supplier<Strategy> strategy, List<Report> reports, List<Value> outcomes, Work work) {
        Luck luck = new Luck.Given(outcomes.stream().map(Value::toString).toList());
        Play play = Play.of(rules, strategy, luck, Witness.NOBODY, new Meter(Limits.STEPS, Long.MAX_VALUE, work));
        try {
            return play.fault(reports).filter(fault -> fault.kind() != KachimeException.Kind.WRONG_CALL);
        } catch (Luck.RanOut ranOut) {
            return Optional.empty();
        }
    }
}
