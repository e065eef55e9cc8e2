package kachime.solve.linear;

/** One kind of {@link Numbers}, and the account of what they have cost and how far they may have strayed. */
public final class Arithmetic {
    /**
     * One operation of {@link Floats} errs by less than 2 ** -100 of its operands, and in the algorithms here it moves
     * a result by a few times that at most. {@code docs/methods.md} has the argument.
     */
    private static final double ERROR_OF_A_UNIT = 0x1p-94;

    private final Meter meter;
    private final boolean exact;
    private double unconverged;

    private Arithmetic(Meter meter, boolean exact) {
        this.meter = meter;
        this.exact = exact;
    }

    /** Returns the arithmetic of fractions. */
    public static Arithmetic exact(Meter meter) {
        return new Arithmetic(meter, true);
    }

    /** Returns the arithmetic of 106-bit floating-point numbers that neither underflow nor overflow. */
    public static Arithmetic floating(Meter meter) {
        return new Arithmetic(meter, false);
    }

    public boolean isExact() {
        return exact;
    }

    public Meter meter() {
        return meter;
    }

    /** Returns so many zeros. */
    public Numbers numbers(int size) {
        return exact ? Ratios.of(meter, size) : Floats.of(meter, size);
    }

    /**
     * Bounds the relative error of probability that has been carried along edges and through {@link Equations}, and of
     * a quotient of two such sums. Where terms have both signs, it is relative to the sum of their absolute values.
     */
    public double error() {
        return exact ? 0 : (meter.spent() + 64) * ERROR_OF_A_UNIT + 4 * unconverged;
    }

    /** Records that an iteration stopped within this share of its limit. */
    void leftUnconverged(double share) {
        unconverged += share;
    }
}
