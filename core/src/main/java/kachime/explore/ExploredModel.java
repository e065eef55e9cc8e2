package kachime.explore;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.arithmetic.Bounds;
import kachime.base.Work;
import kachime.flow.Layout;
import kachime.flow.Plan;
import kachime.flow.Point;
import kachime.flow.Range;
import kachime.flow.Readout;
import kachime.flow.Step;
import kachime.flow.Steps;
import kachime.jvm.Adviser;
import kachime.jvm.Explorer;
import kachime.jvm.cell.Trouble;
import kachime.jvm.state.Places;
import kachime.model.Model;
import kachime.model.Result;
import kachime.model.Situation;
import kachime.model.Successors;
import kachime.tree.Node;
import kachime.tree.Report;
import kachime.tree.Variable;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** The states of a plan, as solvers see them. */
final class ExploredModel implements Model {
    /** Memory is looked at each time that so much more work has been done. */
    private static final int EDGES_BETWEEN_CHECKS = 1 << 12;

    private static final int SAMPLE = 2000;
    private static final int SAMPLE_BYTES = 100_000;

    private final Explorer explorer;
    private final Plan plan;
    private final CompiledRules rules;
    private final Work work;
    private final List<Report> reports = new ArrayList<>();
    private final Map<Boolean, KachimeException> faults = new HashMap<>();
    private @Nullable Situations situations;
    private long untilCheck;
    private int decoded = -1;
    private Map<Variable, Value> readout = Map.of();

    ExploredModel(Plan plan, CompiledRules rules, Adviser adviser, Work work) {
        this(started(plan, adviser, work), rules, work);
    }

    private ExploredModel(Explorer explorer, CompiledRules rules, Work work) {
        this.explorer = explorer;
        this.plan = explorer.plan();
        this.rules = rules;
        this.work = work;
        for (Readout asked : plan.readouts()) {
            reports.add(asked.report());
        }
    }

    /** Returns an explorer whose state 0 is the start. */
    static Explorer started(Plan plan, Adviser adviser, Work work) {
        if (!plan.start().variables().isEmpty()) {
            throw new IllegalStateException(
                    "read before it is set: " + plan.start().variables());
        }
        Explorer explorer = new Explorer(plan, adviser, work);
        explorer.table().number(plan.start().number(), 0);
        return explorer;
    }

    Explorer explorer() {
        return explorer;
    }

    @Override
    public void expand(int state, Successors out) {
        try {
            explorer.expand(state, out);
        } catch (Trouble | ArithmeticException trouble) {
            throw fault(state, trouble instanceof ArithmeticException);
        } catch (KachimeException refusal) {
            throw placed(refusal, state);
        }
        untilCheck -= explorer.lastCost();
        if (untilCheck < 0) {
            check();
        }
    }

    private void check() {
        untilCheck = EDGES_BETWEEN_CHECKS;
        work.check();
        if (bytes() > work.bytes()) {
            throw KachimeException.limit(
                    null,
                    "the states fill all " + (work.bytes() >> 20) + " MB of memory after " + states() + " of them",
                    "use --method simulate, or make the game smaller");
        }
    }

    /** Explains a fault once for each kind, as a solver may step around overflow at many states. */
    private KachimeException fault(int state, boolean overflow) {
        KachimeException fault = faults.get(overflow);
        if (fault == null) {
            fault = new FaultFinder(rules, reports, work).find(states()).orElseGet(() -> unexplained(state, overflow));
            faults.put(overflow, fault);
        }
        return fault;
    }

    private KachimeException unexplained(int state, boolean overflow) {
        Map<String, String> shown = new LinkedHashMap<>();
        Map<Variable, Value> values = explorer.variables(state);
        for (Variable variable : explorer.point(state).variables()) {
            if (!variable.isTemporary()) {
                shown.put(variable.name(), String.valueOf(values.get(variable)));
            }
        }
        return KachimeException.fault(
                        place(state),
                        overflow
                                ? "overflow: soon after this, a whole number no longer fits 64 bits"
                                : "soon after this, a play meets a fault, on a way that is too long to show",
                        overflow
                                ? "cap it with min(), or use real()"
                                : "try smaller params, with which the way is short enough to replay")
                .withVariables(shown);
    }

    private @Nullable Place place(int state) {
        Step event = explorer.point(state).event();
        return event == null ? null : Steps.placeOf(event);
    }

    private KachimeException placed(KachimeException refusal, int state) {
        boolean own = refusal.kind() == KachimeException.Kind.LIMIT
                && refusal.place().isEmpty()
                && !(explorer.point(state).event() instanceof Step.Choice choice && choice.follows());
        return own ? KachimeException.limit(place(state), refusal.getMessage(), refusal.hint()) : refusal;
    }

    @Override
    public Successors.Kind kind(int state) {
        Point point = explorer.point(state);
        if (point.event() instanceof Step.Choice choice && !choice.follows()) {
            return choice.picks().size() == 1 ? Successors.Kind.CHOICE : Successors.Kind.TOGETHER;
        }
        return point == plan.end() ? Successors.Kind.END : Successors.Kind.EVENT;
    }

    @Override
    public int states() {
        return explorer.states();
    }

    @Override
    public @Nullable Model spread() {
        Explorer spread = explorer.spread();
        return spread == null ? null : new ExploredModel(spread, rules, work);
    }

    @Override
    public boolean isPassing(int state) {
        Places places = explorer.places();
        return places != null && places.isPassing(state);
    }

    @Override
    public long bytes() {
        return explorer.bytes();
    }

    @Override
    public long work() {
        return explorer.spent();
    }

    @Override
    public List<Report> reports() {
        return reports;
    }

    @Override
    public @Nullable Result result(int state, int report) {
        if (state != decoded) {
            readout = explorer.variables(state);
            decoded = state;
        }
        Readout asked = plan.readouts().get(report);
        if (asked.given() != null && read(asked.given()).word() == 0) {
            return null;
        }
        Value slope = asked.slope() instanceof Node.Read read
                ? read(read.variable())
                : ((Node.Constant) asked.slope()).value();
        return new Result(read(asked.value()), slope.number(), asked.by() == null ? null : read(asked.by()));
    }

    private Value read(Variable variable) {
        return Objects.requireNonNull(readout.get(variable));
    }

    @Override
    public Bounds range(int report) {
        Range range = plan.readouts().get(report).range();
        long exact = 1L << 53;
        return new Bounds(
                range.isEmpty() || range.low() < -exact
                        ? Double.NEGATIVE_INFINITY
                        : (double) Math.min(range.low(), exact),
                range.isEmpty() || range.high() > exact
                        ? Double.POSITIVE_INFINITY
                        : (double) Math.max(range.high(), -exact));
    }

    @Override
    public int tallies() {
        return plan.gains().size();
    }

    @Override
    public int tallyOf(int report) {
        return plan.readouts().get(report).tally();
    }

    @Override
    public List<Situation> situations(int state) {
        if (!(explorer.point(state).event() instanceof Step.Choice choice) || choice.follows()) {
            return List.of();
        }
        if (situations == null) {
            situations = new Situations(explorer, rules.inlined(), work);
        }
        return situations.at(state, choice);
    }

    @Override
    public double stateBound() {
        return plan.bound();
    }

    @Override
    public List<String> widestVariables() {
        return explorer.places() == null ? widestInSample() : widestInRange();
    }

    /** A spread model does not know which states it has met. */
    private List<String> widestInRange() {
        Point largest = plan.start();
        for (Point point : plan.points()) {
            largest = point.layout().size() > largest.layout().size() ? point : largest;
        }
        List<Layout.Digit> digits = new ArrayList<>(largest.layout().packed());
        digits.sort((first, second) -> second.size() - first.size());
        List<String> names = new ArrayList<>();
        for (Layout.Digit digit : digits) {
            if (digit.size() > 1 && !digit.variable().isTemporary()) {
                names.add(digit.variable().name());
            }
        }
        return names;
    }

    private List<String> widestInSample() {
        Map<String, Set<Integer>> seen = new LinkedHashMap<>();
        // An odd stride, since states of a few points often take turns.
        for (int state = 0;
                state < states();
                state += (int) Math.max(states() / SAMPLE, Math.min(states() / 64, bytes() / SAMPLE_BYTES)) | 1) {
            Map<Variable, Value> values = explorer.variables(state);
            for (Variable variable : explorer.point(state).variables()) {
                if (!variable.isTemporary() && !variable.name().equals("_")) {
                    seen.putIfAbsent(variable.name(), new HashSet<>());
                    Objects.requireNonNull(seen.get(variable.name()))
                            .add(String.valueOf(values.get(variable)).hashCode());
                }
            }
        }
        List<Map.Entry<String, Set<Integer>>> entries = new ArrayList<>(seen.entrySet());
        entries.sort(
                (first, second) -> second.getValue().size() - first.getValue().size());
        List<String> names = new ArrayList<>();
        for (Map.Entry<String, Set<Integer>> entry : entries) {
            if (entry.getValue().size() > 1) {
                names.add(entry.getKey());
            }
        }
        return names;
    }
}
