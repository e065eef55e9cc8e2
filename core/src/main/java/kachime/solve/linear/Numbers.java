package kachime.solve.linear;

import kachime.answer.Fraction;
import kachime.arithmetic.Bounds;
import kachime.model.Weights;

/**
 * A growable array of numbers with no object for each, so that one algorithm serves every arithmetic. An operation
 * changes the number at index {@code at}. Its operands, each an array of the same kind and an index, may include that
 * number.
 */
public abstract class Numbers {
    Numbers() {}

    /** Makes room for so many numbers. New ones are 0. */
    public abstract void reserve(int size);

    /** Returns the memory that the numbers take. */
    public abstract long bytes();

    public abstract void set(int at, long whole);

    public abstract void set(int at, Fraction value);

    public abstract void set(int at, Numbers source, int i);

    /** Sets exactly the value of a finite double. */
    public void set(int at, double value) {
        set(at, Fraction.exactly(value));
    }

    public void setProbability(int at, Weights weights, int outcome) {
        set(at, weights.exact(outcome));
    }

    public abstract void clear(int at);

    public abstract void negate(int at);

    public abstract void add(int at, Numbers term, int i);

    public abstract void addProduct(int at, Numbers left, int i, Numbers right, int j);

    public abstract void multiply(int at, Numbers left, int i, Numbers right, int j);

    /** Divides by a number; if that is 0, it throws an {@link ArithmeticException}. */
    public abstract void divide(int at, Numbers top, int i, Numbers bottom, int j);

    /** Brings a sum that is complete into a good form for being used again and again. */
    public void tidy(int at) {}

    public abstract int signum(int at);

    /** Returns the number just as it is held. */
    public abstract Fraction fraction(int at);

    /** Returns the double nearest to the number as it is held, or one next to that. */
    public abstract double approximate(int at);

    /** Returns the sign of this number less another, as they are held. */
    public abstract int compare(int at, Numbers other, int i);

    /** Encloses the number as it is held; {@link Arithmetic#error} says how far that may be from the truth. */
    public final Bounds bounds(int at) {
        int sign = signum(at);
        if (sign == 0) {
            return new Bounds(0, 0);
        }
        Bounds bounds = Bounds.around(approximate(at));
        return sign > 0 ? bounds.within(0, Double.POSITIVE_INFINITY) : bounds.within(Double.NEGATIVE_INFINITY, 0);
    }

    public final void subtract(int at, Numbers term, int i) {
        if (term == this && i == at) {
            clear(at);
            return;
        }
        negate(at);
        add(at, term, i);
        negate(at);
    }

    public final void makeAbsolute(int at) {
        if (signum(at) < 0) {
            negate(at);
        }
    }
}
