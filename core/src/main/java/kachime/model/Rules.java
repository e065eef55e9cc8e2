package kachime.model;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import kachime.base.Work;
import kachime.tree.Player;
import kachime.tree.Program;
import kachime.tree.Report;
import org.jspecify.annotations.Nullable;

/**
 * A checked game with each player's manner settled, ready to be compiled for each method. Safe from many threads.
 * Wherever a strategy is asked for, it is asked only once a play reaches a choice that is left to best play.
 */
public interface Rules {
    Program program();

    Manner manner(Player player);

    /** Tells whether the text has a {@code choose} that is left to best play. */
    boolean needsStrategy();

    /** Tells whether those have {@code knowing}. */
    boolean hasKnowing();

    /** Tells whether a report's answer depends on rounded reals: in the rules, in itself, or in a goal played for. */
    boolean usesReals(Report report);

    /**
     * Returns the model in which best play is solved: its choices are open, and its one report is the goal.
     *
     * @param withUsual keeps in each situation what its {@code usually} reads
     */
    Model goal(boolean withUsual, Work work);

    /** Splits reports into groups that need the same states, so that each group is best explored as one model. */
    List<List<Report>> groups(List<Report> reports);

    /**
     * Returns the model of one group, with only events and ends: choices follow the strategy.
     *
     * @param tallies false keeps every variable in the state
     */
    Model chain(List<Report> group, boolean tallies, Supplier<Strategy> strategy, Work work);

    /**
     * Compiles the game for simulation. The function that it returns gives each thread its own {@link Trials}, and takes
     * that thread's tracker, which is heard only if {@code tracks} is true.
     */
    Function<Trials.@Nullable Tracker, Trials> trials(
            List<Report> reports, boolean tracks, Supplier<Strategy> strategy, Work work);

    /** Returns what the interpreter needs for one play if {@link #needsStrategy}; else it plays {@link #program}. */
    Script script(Supplier<Strategy> strategy);
}
