package kachime.engine;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import kachime.answer.Answer;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.base.Work;
import kachime.best.BestPlay;
import kachime.explore.CompiledRules;
import kachime.model.Manner;
import kachime.model.Rules;
import kachime.model.Strategy;
import kachime.text.Folding;
import kachime.tree.Player;
import kachime.tree.Program;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A game with its params and its players' manners settled. It solves best play when that is first needed, and only once
 * however many threads ask; a failure to solve it is kept too.
 */
final class Setup implements Supplier<Strategy> {
    private final Rules rules;
    private final Work work;
    private final boolean exact;
    private @Nullable BestPlay best;
    private volatile @Nullable Strategy strategy;
    private @Nullable KachimeException failure;

    Setup(Program program, Request request, Work work) {
        this.rules = CompiledRules.of(program, manners(program, request.plays));
        this.work = work;
        this.exact = request.method == Method.EXACT;
    }

    Rules rules() {
        return rules;
    }

    /** Each param's value as the game writes it. */
    static Map<String, String> params(Program program) {
        Map<String, String> params = new LinkedHashMap<>();
        for (Map.Entry<String, Value> param : program.params().entrySet()) {
            params.put(param.getKey(), param.getValue().toString());
        }
        return params;
    }

    @Override
    public Strategy get() {
        Strategy known = strategy;
        return known != null ? known : solve();
    }

    /** The goal's value under best play. */
    synchronized Answer goal(@Nullable Method method) {
        try {
            return best().answer(method);
        } catch (KachimeException failed) {
            failure = failed;
            throw failed;
        }
    }

    /** Whether a play has needed best play's strategy. */
    boolean followedStrategy() {
        return strategy != null;
    }

    /** Whether that strategy is proved to be exactly optimal. */
    synchronized boolean isExact() {
        return best().isExact();
    }

    /** Whether a play under that strategy might go on for ever. */
    synchronized boolean mayNeverEnd() {
        return best().mayNeverEnd();
    }

    /** Whether plays have followed a strategy that only stands in for best play, as the optimum is infinite. */
    synchronized boolean followedStandIn() {
        return strategy != null && best().isUnbounded();
    }

    /** The states in which best play was solved. */
    synchronized long states() {
        return best == null || failure != null ? 0 : best.states();
    }

    private synchronized Strategy solve() {
        if (failure != null) {
            throw failure;
        }
        try {
            if (exact) {
                // The named method spends more on a proof than the strategy alone would.
                best().answer(Method.EXACT);
            }
            Strategy solved = best().strategy();
            strategy = solved;
            return solved;
        } catch (KachimeException failed) {
            failure = failed;
            throw failed;
        }
    }

    private BestPlay best() {
        if (best == null) {
            best = BestPlay.of(rules, work);
        }
        return best;
    }

    /** How each player plays, by name. */
    static Map<String, Manner> manners(Program program, Map<String, String> plays) {
        Map<String, Manner> manners = new LinkedHashMap<>();
        for (Player player : program.players()) {
            manners.put(player.name(), Manner.BEST);
        }
        for (Map.Entry<String, String> play : plays.entrySet()) {
            String player = Folding.name(play.getKey());
            if (!manners.containsKey(player)) {
                throw Unknown.name("player", player, manners.keySet());
            }
            manners.put(player, Manner.valueOf(play.getValue().toUpperCase(Locale.ROOT)));
        }
        return manners;
    }
}
