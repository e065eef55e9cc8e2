package kachime.best;

import java.util.Arrays;
import java.util.BitSet;
import kachime.answer.Fraction;
import kachime.equilibrium.Mixes;
import kachime.model.Model;
import kachime.model.Successors;
import org.jspecify.annotations.Nullable;

/**
 * The walk that proves bounds on every state and finds a strategy within them. For a lone side whose goal is a number, a
 * state from which the play cannot be made to end is worth minus infinity, and one without a best plus infinity.
 */
final class BoundWalk extends Walk {
    // The work of a state, besides that of its edges. One deep in a game that may be endless costs far more,
    // so that such a game is refused before it fills the memory.
    private static final int STATE = 4;
    private static final int DEEP_STATE = 1000;
    private static final int DEEP = 100_000;

    /** With more states open than this, or with states this wide, a walk that is wary takes the game for endless. */
    private static final int MOST_OPEN = 100_000;

    private static final int MOST_BYTES_OF_A_STATE = 1000;

    private static final int DESCENTS_BETWEEN_LOOKS = 1024;

    private static final long SPARE_BYTES = 32 << 20;
    private static final long SCATTERED_BYTES_OF_A_STATE = 80;

    final Model model;
    final Goal goal;
    final Payoffs payoffs;
    final Worths worths;
    final Decisions decisions;
    final Backup backup;
    final EdgeBounds edges;

    private final @Nullable BitSet horizon;
    private final boolean mayBeEndless;
    private final Successors successors = new Successors();
    private @Nullable BoundCycles cycles;
    private boolean wary;
    private boolean spread;
    private int descents;

    /** Solves only the states within {@code horizon}, if there is one. Beyond it a yes/no goal may be anything. */
    BoundWalk(Model model, Goal goal, Payoffs payoffs, Budget budget, @Nullable BitSet horizon) {
        super(budget, new OpenStates(budget, true, payoffs.hasGains()));
        this.model = model;
        this.goal = goal;
        this.payoffs = payoffs;
        this.horizon = horizon;
        this.mayBeEndless = horizon == null && Bounding.mayBeEndless(model);
        this.worths = new Worths(budget);
        this.decisions = new Decisions(model, budget, null);
        this.backup = new Backup(budget.work);
        this.edges = new EdgeBounds(budget);
    }

    private BoundWalk(BoundWalk leader, Model model, Budget budget) {
        super(budget, new OpenStates(budget, true, leader.payoffs.hasGains()));
        this.model = model;
        this.goal = leader.goal;
        this.payoffs = leader.payoffs;
        this.horizon = null;
        this.mayBeEndless = false;
        this.worths = leader.worths;
        this.decisions = leader.decisions;
        this.backup = new Backup(budget.work);
        this.edges = new EdgeBounds(budget);
    }

    /** Returns a walk with a stack of its own that adds to the same bounds and decisions. */
    BoundWalk partner(Model copy, Budget share) {
        return new BoundWalk(this, copy, share);
    }

    /** Solves a spread model, unless its states are so scattered that their pages waste the memory. */
    boolean runSpread() {
        spread = true;
        Sprint.run(this);
        boolean solved = mark(0) == SOLVED || (!isScattered() && run());
        spread = false;
        return solved;
    }

    /** Makes sure that a finished walk has a state's bounds, which it may not have kept for a passing one. */
    void recall(int state) {
        if (model.isPassing(state) && mark(state) == UNSEEN) {
            run(state);
        }
    }

    boolean isScattered() {
        return worths.bytes() > SPARE_BYTES + SCATTERED_BYTES_OF_A_STATE * budget.states();
    }

    /** Solves the game, unless it looks endless. */
    boolean runWarily() {
        wary = true;
        return run();
    }

    /** Tells whether every state that a play can reach is solved. */
    boolean isWhole() {
        return horizon == null;
    }

    boolean covers(int state) {
        recall(state);
        return !Double.isNaN(worths.middle(state)) && (horizon == null || horizon.get(state));
    }

    boolean hasCycles() {
        return cycles != null;
    }

    /** Tells whether some way of playing goes on for ever, and the strategy is not known to avoid it. */
    boolean mayNeverEnd() {
        return cycles != null && cycles.mayNeverEnd();
    }

    @Override
    boolean givesUp() {
        if (++descents % DESCENTS_BETWEEN_LOOKS != 0) {
            return false;
        }
        long widest = (MOST_OPEN + (long) model.states()) * MOST_BYTES_OF_A_STATE;
        return spread ? isScattered() : wary && (open.size > MOST_OPEN || model.bytes() > widest);
    }

    @Override
    int mark(int state) {
        return worths.mark(state);
    }

    @Override
    boolean enter(int state) {
        if (horizon != null && !horizon.get(state)) {
            worths.set(state, 0, 1);
            return true;
        }
        if (expand(state, 0)) {
            worths.set(state, backup.low, backup.high);
            return true;
        }
        worths.open(state, open.size - 1);
        return false;
    }

    /**
     * Opens a state without a mark, and puts what it knows of its edges in {@link #edges} from {@code at} on. Or it solves
     * the state at once into {@link #backup}, and returns true.
     *
     * <p>Below 325 bytes, HotSpot inlines this into {@link Walk}, which slows a short run such as Pig's.
     */
    boolean expand(int state, int at) {
        Successors out = successors;
        model.expand(state, out);
        budget.spend(out.count + (open.size > DEEP && mayBeEndless ? DEEP_STATE : STATE));
        boolean event = out.kind == Successors.Kind.EVENT;
        edges.reserve(at + out.count);
        if (event && goal.probability()) {
            if (backup.chance(out.weights.probabilities(), out.next, out.count, worths, edges, at)) {
                return true;
            }
        } else if (out.kind == Successors.Kind.END) {
            Fraction value = payoffs.end(model, state);
            backup.low = Outward.down(value);
            backup.high = Outward.up(value);
            return true;
        } else {
            Arrays.fill(edges.lows, at, at + out.count, Double.NaN);
        }
        int position = open.push(state, Turn.of(out, goal), out.count, out.columns);
        int first = open.start[position];
        System.arraycopy(out.next, 0, open.next, first, out.count);
        if (event) {
            System.arraycopy(out.weights.probabilities(), 0, open.share, first, out.count);
        }
        if (payoffs.hasGains()) {
            payoffs.enclose(out, open.lowGain, open.highGain, first);
        }
        return false;
    }

    @Override
    void solveAlone(int position) {
        worths.gather(open.next, open.start[position], open.count(position), edges);
        solve(position, 0);
        worths.set(open.state[position], backup.low, backup.high);
    }

    /** Solves an open state into {@link #backup}, from its {@link #edges} that begin at {@code at}. */
    void solve(int position, int at) {
        int state = open.state[position];
        int first = open.start[position];
        int count = open.count(position);
        Turn turn = open.turn[position];
        if (turn == Turn.EVENT && goal.probability()) {
            if (!backup.chance(open.share, first, count, edges, at)) {
                throw new IllegalStateException("an event is solved before its outcomes");
            }
            return;
        }
        backup.reserve(count);
        for (int i = 0; i < count; i++) {
            backup.lows[i] = plusLowGain(first + i, edges.lows[at + i]);
            backup.highs[i] = plusHighGain(first + i, edges.highs[at + i]);
        }
        if (turn == Turn.EVENT) {
            backup.event(open.share, first, count);
        } else if (turn == Turn.TOGETHER) {
            int columns = open.columns[position];
            budget.spend(Backup.costOfTogether(count / columns, columns));
            backup.together(count / columns, columns);
            mix(state, backup.rowMix, backup.columnMix);
        } else {
            decisions.choose(state, backup.choice(turn == Turn.MAX, count));
        }
        backup.low = floored(backup.low);
        backup.high = capped(backup.high);
    }

    void solved(int state, double low, double high) {
        worths.set(state, floored(low), capped(high));
    }

    private double floored(double low) {
        return !goal.probability() || low > 0 ? low : 0;
    }

    private double capped(double high) {
        return !goal.probability() || high < 1 ? high : 1;
    }

    void mix(int state, double[] rows, double[] columns) {
        decisions.mix(state, Mixes.of(rows, rows.length, 0), Mixes.of(columns, columns.length, 0));
    }

    /** Adds what an edge of an open state gains, and rounds down. */
    double plusLowGain(int edge, double low) {
        return payoffs.hasGains() ? Outward.sumDown(low, payoffs.low(open.lowGain[edge], open.highGain[edge])) : low;
    }

    double plusHighGain(int edge, double high) {
        return payoffs.hasGains() ? Outward.sumUp(high, payoffs.high(open.lowGain[edge], open.highGain[edge])) : high;
    }

    @Override
    void solveComponent(Arena arena, int[] positions) {
        if (cycles == null) {
            cycles = new BoundCycles(this);
        }
        cycles.solve(arena, positions);
    }
}
