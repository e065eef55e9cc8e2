package kachime.jvm.chance;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.base.Work;
import kachime.jvm.cell.Cell;
import kachime.jvm.cell.Checks;
import kachime.jvm.cell.Ratio;
import kachime.jvm.cell.Reals;
import kachime.jvm.cell.Sequence;
import kachime.model.Mix;
import kachime.model.Weights;
import kachime.tree.Chance;
import org.jspecify.annotations.Nullable;

/** Lists the outcomes of each event for one explorer, and keeps those that are costly to work out. */
public final class Fans {
    private static final double MOST_OUTCOMES = 10_000_000;
    private static final double MOST_BYTES = 200e6;
    private static final double MOST_PRODUCTS = 2e8;
    private static final int FEW = 256;

    private final Work work;
    private final Fan scratch = new Fan();
    private final @Nullable Fan[] evenly = new Fan[FEW];
    private final Map<List<Object>, Fan> kept = new HashMap<>();
    private long bytes;
    private long spent;

    public Fans(Work work) {
        this.work = work;
    }

    public long bytes() {
        return bytes;
    }

    /** Returns the work done, in edges of a small state. */
    public long spent() {
        return spent;
    }

    public Fan chance(Cell probability) {
        Ratio p = (Ratio) probability;
        if (!p.isSmall()) {
            return coin(p.fraction());
        }
        Checks.require(p.top() >= 0 && p.top() <= p.bottom());
        scratch.clear();
        scratch.add(1, p.top());
        scratch.add(0, p.bottom() - p.top());
        scratch.weigh();
        return scratch;
    }

    /** Takes the probability as a real's word. */
    public Fan chance(long probability) {
        return coin(Fraction.exactly(Reals.real(probability)));
    }

    private Fan coin(Fraction p) {
        if (Draws.probability(p).isWhole()) {
            return sure(p.signum());
        }
        scratch.clear();
        scratch.add(1, 1);
        scratch.add(0, 1);
        scratch.weigh(new BigInteger[] {p.numerator(), p.denominator().subtract(p.numerator())});
        return scratch;
    }

    private Fan sure(long word) {
        scratch.clear();
        scratch.add(word, 1);
        scratch.weigh();
        return scratch;
    }

    /** Returns so many positions, all equally likely. */
    public Fan positions(long length) {
        Checks.require(length > 0);
        Fan fan = length < FEW ? evenly[(int) length] : kept.get(List.of(length));
        if (fan != null) {
            return fan;
        }
        afford((double) length, 0, 0);
        long[] ones = new long[(int) length];
        Arrays.fill(ones, 1);
        fan = new Fan(counting(0, ones.length), Weights.of(ones));
        if (length < FEW) {
            evenly[(int) length] = fan;
            return fan;
        }
        return keep(List.of(length), fan);
    }

    /** Returns the first position of each distinct element of a bag or an ascending list. */
    public Fan cards(Cell ascending) {
        Sequence cards = (Sequence) ascending;
        Checks.require(cards.length() > 0);
        scratch.clear();
        for (int position = 0; position < cards.length(); ) {
            int copies = cards.run(position);
            scratch.add(position, copies);
            position += copies;
        }
        scratch.weigh();
        return scratch;
    }

    public Fan weighted(Shares shares) {
        shares.spread(scratch);
        return scratch;
    }

    /** Returns the positions of the options that two sides' mixes take, the first's times {@code columns}. */
    public Fan mixed(Mix first, Mix second, int columns) {
        if (first.options().length == 1 && second.options().length == 1) {
            return sure((long) first.options()[0] * columns + second.options()[0]);
        }
        BigInteger[] weights = new BigInteger[first.options().length * second.options().length];
        scratch.clear();
        for (int i = 0; i < weights.length; i++) {
            int row = i / second.options().length;
            int column = i % second.options().length;
            scratch.add((long) first.options()[row] * columns + second.options()[column], 1);
            weights[i] = first.weights().weight(row).multiply(second.weights().weight(column));
        }
        scratch.weigh(weights);
        return scratch;
    }

    public Fan dice(long count, long sides) {
        return pool(Chance.DICE, count, sides, count);
    }

    public Fan keepHighest(long count, long sides, long keptDice) {
        return pool(Chance.KEEP_HIGHEST, count, sides, keptDice);
    }

    public Fan keepLowest(long count, long sides, long keptDice) {
        return pool(Chance.KEEP_LOWEST, count, sides, keptDice);
    }

    private Fan pool(Chance kind, long count, long sides, long keptDice) {
        Checks.require(sides >= 1);
        int dice = Draws.tries(count);
        if (keptDice == 0) {
            return sure(0);
        }
        List<Object> key = List.of(kind, count, sides, keptDice);
        Fan fan = kept.get(key);
        if (fan != null) {
            return fan;
        }
        double totals = (double) keptDice * (double) (sides - 1) + 1;
        boolean all = keptDice == count;
        double bits = dice * Math.log((double) sides) / Math.log(2);
        afford(
                totals,
                bits * (all ? 1 : (double) keptDice),
                all ? totals : totals * (double) sides * (double) keptDice * (double) keptDice / 6);
        BigInteger[] ways =
                all ? Pools.totals(dice, (int) sides, work) : Pools.highest(dice, (int) sides, (int) keptDice, work);
        if (kind == Chance.KEEP_LOWEST) {
            Collections.reverse(Arrays.asList(ways));
        }
        return keep(key, new Fan(counting(keptDice, ways.length), Weights.of(ways)));
    }

    public Fan roll(long count, long sides) {
        Checks.require(sides >= 1);
        int dice = Draws.tries(count);
        List<Object> key = List.of(Chance.ROLL, count, sides);
        Fan fan = kept.get(key);
        if (fan != null) {
            return fan;
        }
        double lists = 1;
        for (int i = 1; i <= dice && lists <= MOST_OUTCOMES; i++) {
            lists = lists * ((double) sides - 1 + i) / i;
        }
        afford(lists, 64.0 * dice, lists * dice);
        return keep(key, Pools.faces(dice, sides, (int) Math.round(lists), work));
    }

    public Fan binomial(long count, Cell probability) {
        return binomial(count, ((Ratio) probability).fraction());
    }

    /** Takes the probability as a real's word. */
    public Fan binomial(long count, long probability) {
        return binomial(count, Fraction.exactly(Reals.real(probability)));
    }

    private Fan binomial(long count, Fraction p) {
        int tries = Draws.tries(count);
        if (Draws.probability(p).isWhole()) {
            return sure(count * p.signum());
        }
        List<Object> key = List.of(count, p);
        Fan fan = kept.get(key);
        if (fan != null) {
            return fan;
        }
        afford(tries + 1.0, (double) tries * p.denominator().bitLength(), tries);
        return keep(key, new Fan(counting(0, tries + 1), Weights.of(Pools.successes(tries, p, work))));
    }

    private static long[] counting(long first, int length) {
        long[] words = new long[length];
        for (int i = 0; i < length; i++) {
            words[i] = first + i;
        }
        return words;
    }

    /** Refuses an event before its outcomes are worked out, if they are too many or their weights too long. */
    public void afford(double outcomes, double bits, double products) {
        double size = outcomes * (32 + bits / 8);
        if (outcomes > MOST_OUTCOMES
                || size > Math.min(MOST_BYTES * work.budget(), (double) work.bytes() / 2)
                || products > MOST_PRODUCTS * work.budget()) {
            throw KachimeException.limit(
                    null,
                    "this has too many outcomes to follow each of them",
                    "use --method simulate, or fewer dice, cards or options here");
        }
        spent += (long) (size / 8 + 8 * products);
    }

    private Fan keep(List<Object> key, Fan fan) {
        if (bytes > work.bytes() / 8) {
            kept.clear();
            bytes = 0;
        }
        bytes += fan.bytes();
        kept.put(key, fan);
        return fan;
    }
}
