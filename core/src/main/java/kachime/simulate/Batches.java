package kachime.simulate;

import java.io.Serializable;
import kachime.answer.Fraction;
import org.jspecify.annotations.Nullable;

/**
 * The count and the exact sum of some values, batch by batch. A trial's batch depends only on its number, so batches
 * show how two reports of one run, or one report of two runs with the same seed, err together.
 */
final class Batches implements Serializable {
    private static final long serialVersionUID = 1;

    static final int COUNT = 256;

    private final long[] counts;
    /** The part of each sum that has stayed within a long. */
    private final long[] small;

    private final @Nullable ExactSum[] large;

    /** Takes {@link #COUNT}, or 1 where only the mean matters. */
    Batches(int size) {
        counts = new long[size];
        small = new long[size];
        large = new ExactSum[size];
    }

    int size() {
        return counts.length;
    }

    void addWhole(long value, long trial) {
        int batch = (int) trial & counts.length - 1;
        counts[batch]++;
        addSmall(batch, value);
    }

    /** Adds a finite double, given as its bits. */
    void addReal(long bits, long trial) {
        int batch = (int) trial & counts.length - 1;
        counts[batch]++;
        if (bits != 0) {
            large(batch).add(ExactSum.mantissa(bits), ExactSum.exponent(bits));
        }
    }

    private void addSmall(int batch, long value) {
        long before = small[batch];
        long after = before + value;
        if (((before ^ after) & (value ^ after)) < 0) {
            large(batch).add(value, 0);
        } else {
            small[batch] = after;
        }
    }

    private ExactSum large(int batch) {
        ExactSum sum = large[batch];
        if (sum == null) {
            sum = new ExactSum();
            large[batch] = sum;
        }
        return sum;
    }

    void add(Batches other) {
        for (int from = 0; from < other.counts.length; from++) {
            int batch = from & counts.length - 1;
            counts[batch] += other.counts[from];
            addSmall(batch, other.small[from]);
            ExactSum theirs = other.large[from];
            if (theirs != null) {
                large(batch).add(theirs);
            }
        }
    }

    long count() {
        long count = 0;
        for (long each : counts) {
            count += each;
        }
        return count;
    }

    Fraction sum() {
        Batches all = new Batches(1);
        all.add(this);
        return all.sum(0);
    }

    private Fraction sum(int batch) {
        ExactSum rest = large[batch];
        return rest == null ? Fraction.of(small[batch]) : rest.value().add(Fraction.of(small[batch]));
    }

    /** Returns each batch's pull on the mean. The pulls sum to 0, and their squares to about the mean's variance. */
    double[] pulls() {
        Fraction count = Fraction.of(count());
        Fraction mean = sum().divide(count);
        double[] pulls = new double[counts.length];
        for (int batch = 0; batch < pulls.length; batch++) {
            Fraction excess = sum(batch).subtract(mean.multiply(Fraction.of(counts[batch])));
            pulls[batch] = excess.divide(count).doubleValue();
        }
        return pulls;
    }
}
