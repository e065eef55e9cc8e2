package kachime.best;

import java.util.Objects;
import kachime.answer.Answer;
import kachime.answer.Method;
import kachime.base.Work;
import kachime.equilibrium.HiddenPlay;
import kachime.model.Model;
import kachime.model.Rules;
import kachime.model.Strategy;
import kachime.model.Successors;
import org.jspecify.annotations.Nullable;

/**
 * The goal's value under best play, and a strategy that attains it. Each is solved when first asked for, on one thread at
 * a time. A fault of the game is thrown, and so is a limit if the work or the memory runs out.
 */
public final class BestPlay {
    private final @Nullable OpenPlay open;
    private final @Nullable Rules hiddenRules;
    private final Work work;
    private @Nullable HiddenPlay hidden;
    private long hiddenStates;

    private BestPlay(@Nullable OpenPlay open, @Nullable Rules hiddenRules, Work work) {
        this.open = open;
        this.hiddenRules = hiddenRules;
        this.work = work;
    }

    /** Takes a game that needs a strategy. The model of that strategy may be a {@link Model#spread} one. */
    public static BestPlay of(Rules rules, Work work) {
        return of(rules, false, true, work);
    }

    /**
     * Finds the same, more slowly, in a model whose states can be listed. {@code withUsual} is as in {@link Rules#goal}.
     */
    public static BestPlay of(Rules rules, boolean withUsual, Work work) {
        return of(rules, withUsual, false, work);
    }

    private static BestPlay of(Rules rules, boolean withUsual, boolean spreads, Work work) {
        if (rules.hasKnowing()) {
            return new BestPlay(null, rules, work);
        }
        boolean rounded = rules.usesReals(Objects.requireNonNull(rules.program().goal()));
        return new BestPlay(
                new OpenPlay(rules.goal(withUsual, work), Goal.of(rules), rounded, spreads, work), null, work);
    }

    /** Takes a model without {@code knowing} whose one report is the goal. */
    public static BestPlay of(Model model, Goal goal, Work work) {
        return new BestPlay(new OpenPlay(model, goal, false, false, work), null, work);
    }

    /**
     * Returns the goal's mean by {@code EXACT} or {@code NUMERIC}; for any other method, exactly if that is affordable.
     * {@code EXACT} spends more than that, and {@link #strategy} then follows its proof.
     */
    public Answer answer(@Nullable Method method) {
        if (open != null) {
            return open.answer(method);
        }
        if (method == Method.NUMERIC) {
            return solveHidden(method).answer();
        }
        if (method == Method.EXACT && (hidden == null || !hidden.isOptimal())) {
            hidden = solveHidden(method);
        }
        return hidden().answer();
    }

    /** Returns what each side does, also off the path of best play. It is the same whatever else has been asked. */
    public Strategy strategy() {
        return open != null ? open.strategy() : hidden();
    }

    /** Tells whether {@link #strategy} is proved to be exactly optimal, and not only within the bounds. */
    public boolean isExact() {
        return open != null ? open.isExact() : hidden().isOptimal();
    }

    /** Tells whether the goal can be made as good as one likes. The strategy is then only one that ends the play. */
    public boolean isUnbounded() {
        return open != null && open.isUnbounded();
    }

    /** Tells whether plays that follow the strategy might never end. If not, they all do. */
    public boolean mayNeverEnd() {
        return open != null && open.mayNeverEnd();
    }

    /** Returns how many states have been met so far. */
    public long states() {
        return open != null ? open.states() : hiddenStates;
    }

    /** Tells whether a state has been solved. In an endless game only the likeliest are. */
    public boolean covers(int state) {
        return open == null || open.covers(state);
    }

    /**
     * Returns about what an edge adds to the goal, plus the goal's mean from there on under best play. That is NaN if the
     * edge risks a play that must end and cannot, or leads beyond what was solved. It is not for {@code knowing}.
     */
    public double worth(Successors expanded, int edge) {
        return Objects.requireNonNull(open, "with knowing, a worth belongs to a sequence")
                .worth(expanded, edge);
    }

    private HiddenPlay hidden() {
        if (hidden == null) {
            hidden = solveHidden(null);
        }
        return hidden;
    }

    private HiddenPlay solveHidden(@Nullable Method method) {
        HiddenPlay solved = HiddenPlay.solve(Objects.requireNonNull(hiddenRules), method, work);
        hiddenStates = solved.model().states();
        return solved;
    }
}
