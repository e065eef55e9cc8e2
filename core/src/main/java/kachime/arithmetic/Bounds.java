package kachime.arithmetic;

/**
 * Two doubles that enclose a true value: the promise of the numeric method. Rounding to nearest may move an end inward,
 * so each operation takes one step outward.
 */
public record Bounds(double low, double high) {
    public Bounds {
        // Negated so that NaN is refused too.
        if (!(low <= high)) {
            throw new IllegalArgumentException("no value lies in " + low + ".." + high);
        }
    }

    /** Encloses any value whose nearest double is this one. */
    public static Bounds around(double nearest) {
        return new Bounds(Math.nextDown(nearest), Math.nextUp(nearest));
    }

    /** Moves both ends outward by at least a share of another value's size. */
    public Bounds widen(Bounds size, double share) {
        return size.magnitude() == 0 || share == 0 ? this : widen(Math.nextUp(size.magnitude() * share));
    }

    /** Moves both ends outward by at least {@code margin}. */
    public Bounds widen(double margin) {
        return margin == 0 ? this : new Bounds(Math.nextDown(low - margin), Math.nextUp(high + margin));
    }

    /** Combines this with another proof that the value lies in {@code least..most}. */
    public Bounds within(double least, double most) {
        return new Bounds(Math.max(low, least), Math.min(high, most));
    }

    /** Returns a bound on the absolute value. */
    public double magnitude() {
        return Math.max(Math.abs(low), Math.abs(high));
    }
}
