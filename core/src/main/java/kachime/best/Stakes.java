package kachime.best;

import kachime.solve.linear.Arithmetic;
import kachime.solve.linear.Numbers;

/** An arena with its numbers, which can be had in any arithmetic. */
interface Stakes {
    Arena arena();

    /** Returns the probability of each edge of an event, and 1 for any other. */
    Numbers shares(Arithmetic arithmetic);

    /**
     * Returns what each edge adds to the goal, plus the value of where it leads if that is outside the arena. Of a value
     * that is only bounded it takes the end that {@code side} can count on.
     */
    Numbers payoffs(Arithmetic arithmetic, Turn side);
}
