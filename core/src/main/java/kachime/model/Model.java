package kachime.model;

import java.util.List;
import kachime.arithmetic.Bounds;
import kachime.tree.Report;
import org.jspecify.annotations.Nullable;

/**
 * A game as solvers see it: events, choices and ends. States are numbered from 0, the start, in the order in which
 * expansions first meet them, so there may be no end of them. A model keeps the states but no edges: expanding a state
 * again gives the same edges in the same order, for a few nanoseconds each. It is for one thread at a time.
 *
 * <p>A loop without chance shows as a cycle of sure events if it runs for long.
 */
public interface Model {
    /** States of a {@link #spread} model whose numbers differ only in so many low bits are at the same point. */
    int RUN_BITS = 16;

    /**
     * Fills {@code out} with where a state leads. It throws the game's fault if an edge meets one, and a limit if the
     * states pass the memory allowed.
     */
    void expand(int state, Successors out);

    /** Returns what happens at a state, which may cost far less than expanding it. */
    default Successors.Kind kind(int state) {
        Successors out = new Successors();
        expand(state, out);
        return out.kind;
    }

    /**
     * Returns a new model of the same game whose state numbers follow from the variables alone, or null if there are too
     * many for that. Its start is 0 too, but its numbers have wide gaps, and its {@link #states} counts expansions. It keeps
     * no table, so it is faster, and all spread models of a game agree: each thread can have its own.
     */
    default @Nullable Model spread() {
        return null;
    }

    /** Tells whether a state is known to be an event to which only one edge leads, so that nobody need remember it. */
    default boolean isPassing(int state) {
        return false;
    }

    /** Returns how many states have been met. */
    int states();

    /** Returns the memory that those take. */
    long bytes();

    /** Returns the work done so far, in edges of a small state: wide states and long steps count for more. */
    long work();

    /** Returns the reports that the end states answer. */
    List<Report> reports();

    /** Returns what one of {@link #reports} says at an end state, or null where its {@code given} does not hold. */
    @Nullable
    Result result(int state, int report);

    /**
     * Encloses every value that a number report (or each element of a list) can have at the end of any play, its tally
     * included. An end that is not known is infinite.
     */
    default Bounds range(int report) {
        return new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** Returns how many tallies the edges carry. */
    int tallies();

    /** Returns the tally that one of {@link #reports} adds, or -1. */
    int tallyOf(int report);

    /** Returns the situation at a choice, or the two at a {@code together}, the maximizing side's first. */
    List<Situation> situations(int state);

    /** Returns an upper bound on the number of states from the variables' ranges; it is often infinite. */
    double stateBound();

    /** Returns the names of the variables that take most values in the states met so far, the worst first. */
    List<String> widestVariables();
}
