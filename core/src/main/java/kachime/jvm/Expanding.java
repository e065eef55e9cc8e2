package kachime.jvm;

import java.util.Objects;
import kachime.jvm.cell.Bytes;
import kachime.jvm.cell.Cell;
import kachime.jvm.cell.Checks;
import kachime.jvm.cell.Ratio;
import kachime.jvm.chance.Fan;
import kachime.jvm.chance.Fans;
import kachime.jvm.state.StateTable;
import kachime.model.Successors;
import kachime.model.Weights;
import kachime.value.Type;
import org.jspecify.annotations.Nullable;

/** The base of the class that expands the states at one point. */
abstract class Expanding extends Machine {
    /** What the first side's option is multiplied by, in the outcome of a choice that follows a strategy. */
    private static final int COLUMNS = 1 << 30;

    private static final int MANY_OPTIONS = 4096;

    final Explorer explorer;
    final StateTable table;
    final Fans fans;
    /** The loose variables of the state at hand. */
    final Bytes in;
    /** The outcomes of an event whose operands are constant. */
    @Nullable
    Fan known;

    /** Every such class has its explorer in its first slot. */
    Expanding(Parts parts) {
        super(parts);
        explorer = (Explorer) slots[0];
        table = explorer.table();
        fans = explorer.fans;
        in = explorer.in;
    }

    abstract void expand(int packed, Successors into);

    /** At a choice, writes out each pick's options and what it knows, and then what the choice keeps for its habit. */
    void describe(int packed) {
        throw new IllegalStateException("this is no choice");
    }

    @Override
    final void tick() {
        step();
    }

    private static int[] edges(Successors into, Successors.Kind kind, int count) {
        into.kind = kind;
        into.count = count;
        if (count > into.next.length || into.tallies > 0) {
            into.reserve(count);
        }
        return into.next;
    }

    final int[] sure(Successors into) {
        into.weights = Weights.SURE;
        return edges(into, Successors.Kind.EVENT, 1);
    }

    final int[] event(Successors into, Fan fan) {
        if (into.weights != fan.weights()) {
            into.weights = fan.weights();
        }
        return edges(into, Successors.Kind.EVENT, fan.count());
    }

    private int afforded(double options) {
        Checks.require(options > 0);
        if (options > MANY_OPTIONS) {
            fans.afford(options, 0, 0);
        }
        return (int) options;
    }

    final int[] choice(Successors into, long options, boolean maximizes) {
        into.maximizes = maximizes;
        return edges(into, Successors.Kind.CHOICE, afforded((double) options));
    }

    final int[] together(Successors into, long rows, long columns) {
        into.columns = (int) columns;
        return edges(into, Successors.Kind.TOGETHER, afforded((double) rows * (double) columns));
    }

    final void wrote() {
        explorer.wrote(out.at());
    }

    final Fan mixed() {
        return fans.mixed(mixes[0], mixes[1], COLUMNS);
    }

    static long option(long outcome, int pick) {
        return pick == 0 ? outcome / COLUMNS : outcome % COLUMNS;
    }

    static void gain(Successors into, int at, long amount) {
        into.gains[at] = amount;
        if (into.fractionGains != null) {
            into.fractionGains[at] = null;
        }
    }

    static void gain(Successors into, int at, Cell amount) {
        Objects.requireNonNull(into.fractionGains)[at] = ((Ratio) amount).fraction();
    }

    final void outcome(int edge, long word, Object type) {
        explorer.heard(edge, Cell.value(word, (Type) type));
    }

    final void outcome(int edge, Cell cell, Object type) {
        explorer.heard(edge, cell.value());
    }
}
