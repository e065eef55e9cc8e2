package kachime.strategy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import kachime.answer.Answer;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Strategy;
import kachime.answer.Warning;
import kachime.base.Work;
import kachime.best.BestPlay;
import kachime.equilibrium.HiddenPlay;
import kachime.model.Manner;
import kachime.model.Rules;
import kachime.model.Situation;
import kachime.tree.Node;
import kachime.tree.Player;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** Solves best play and answers an {@link Inquiry} about it. */
public final class Advice {
    static final int PROGRESS_EVERY = 1 << 14;

    private final Rules rules;
    private final Inquiry inquiry;
    private final Work work;
    private final Sites sites;
    private final Filter filter;
    private final @Nullable Grids grids;
    private final List<String> notes = new ArrayList<>();

    private Advice(Rules rules, Inquiry inquiry, Work work) {
        this.rules = rules;
        this.inquiry = inquiry;
        this.work = work;
        sites = new Sites(rules.program());
        filter = new Filter(inquiry.at());
        grids = inquiry.grid().isEmpty() ? null : new Grids(inquiry.grid());
    }

    /** It is a wrong call if no choice is left to best play. */
    public static Strategy of(Rules rules, Inquiry inquiry, Work work) {
        Advice advice = new Advice(rules, inquiry, work);
        advice.requireSense();
        return advice.answer();
    }

    private void requireSense() {
        if (sites.choices().isEmpty()) {
            throw KachimeException.wrongCall(
                    null,
                    "this game has no choices, so it has no strategy",
                    "Declare `player NAME maximizes REPORT` and let them `choose(NAME, options)`, or ask `run`.");
        }
        if (!rules.needsStrategy()) {
            throw KachimeException.wrongCall(
                    null,
                    "--play leaves no choice to best play",
                    "Leave out --play for the player whom you ask about.");
        }
        if (inquiry.method() == Method.SIMULATE) {
            throw KachimeException.wrongCall(
                    null,
                    "best play is solved, and cannot be simulated",
                    "Use --method exact or numeric, or leave it out.");
        }
        if (inquiry.mistakes()
                && usualPlayers(true).isEmpty()
                && usualPlayers(false).isEmpty()) {
            throw KachimeException.wrongCall(
                    null,
                    "--mistakes compares `usually` with best play, but no player who plays best has a `usually`",
                    "Write what people do after a choice: choose(player, options) usually(option).");
        }
    }

    /** Returns the names of a side's players who play best here, and have a {@code usually}. */
    private List<String> usualPlayers(boolean maximizes) {
        return sites.choices().stream()
                .filter(choose -> choose.usually() != null)
                .map(Node.Choose::player)
                .filter(player -> player.maximizes() == maximizes && rules.manner(player) == Manner.BEST)
                .map(Player::name)
                .distinct()
                .toList();
    }

    private Strategy answer() {
        Survey survey = solve();
        Ranking likeliest = rank(survey);
        notes.addAll(filter.finish());
        Strategy.Grid grid = grids == null ? null : grids.finish(notes);
        List<Strategy.Situation> situations = Listing.of(survey, likeliest.entries());
        List<Strategy.Mistake> mistakes = inquiry.mistakes() ? mistakes(survey) : null;
        List<Strategy.Rule> shortRules = List.of();
        if (inquiry.wantsRule()
                && survey instanceof OpenSurvey open
                && open.isWhole()
                && !survey.goal().warns(Warning.Code.UNBOUNDED)) {
            shortRules = new ShortRules(rules, sites, open, work).find(notes);
        }
        if (shortRules.isEmpty() && Boolean.TRUE.equals(inquiry.rule())) {
            notes.add("a short rule is sought only for a plain choose, in a game whose states and goal are bounded.");
        }
        notes.addAll(0, survey.notes());
        Map<String, String> params = new LinkedHashMap<>();
        rules.program().params().forEach((name, value) -> params.put(name, value.toString()));
        Answer goal = usesReals()
                ? survey.goal().toBuilder()
                        .warn(
                                Warning.Code.FLOAT_RULES,
                                "it is computed with reals, so the answer is about their rounding.")
                        .build()
                : survey.goal();
        return new Strategy(params, goal, situations, likeliest.offered(), grid, mistakes, shortRules, notes);
    }

    private boolean usesReals() {
        return rules.usesReals(Objects.requireNonNull(rules.program().goal()));
    }

    private Survey solve() {
        if (inquiry.method() == Method.EXACT && usesReals()) {
            throw KachimeException.limit(
                    null, "the game computes with reals, so best play has no exact value", "Use --method numeric.");
        }
        if (rules.hasKnowing()) {
            // The numeric method may stop at another equilibrium than the one that the other reports follow.
            boolean numeric = inquiry.method() == Method.NUMERIC;
            HiddenPlay play = HiddenPlay.solve(rules, inquiry.mistakes(), numeric ? null : inquiry.method(), work);
            return new HiddenSurvey(play, numeric ? play.numericAnswer() : play.answer());
        }
        BestPlay best = BestPlay.of(rules, inquiry.mistakes(), work);
        return new OpenSurvey(best, best.answer(inquiry.method()), work);
    }

    /** Ranks the situations that the filter keeps, and shows them to the grids. */
    private Ranking rank(Survey survey) {
        Ranking likeliest = new Ranking(inquiry.rows());
        IntToDoubleFunction reach = survey.reach(null);
        long seen = 0;
        for (int number = survey.next(0); number >= 0; number = survey.next(number + 1)) {
            double times = reach.applyAsDouble(number);
            boolean kept = true;
            if (grids != null || !filter.keepsAll()) {
                Situation situation = survey.situation(number);
                Map<String, Value> sees = survey.sees(number, situation);
                kept = filter.keeps(situation, sees);
                if (grids != null) {
                    grids.add(survey, number, situation, sees, kept, times);
                }
            }
            if (kept) {
                likeliest.offer(number, times, times);
            }
            if (++seen % PROGRESS_EVERY == 0) {
                work.progress("reading situations", seen, -1);
            }
        }
        return likeliest;
    }

    private List<Strategy.Mistake> mistakes(Survey survey) {
        Mistakes mistakes = new Mistakes(survey, filter, inquiry.rows(), notes);
        for (boolean maximizes : new boolean[] {true, false}) {
            if (!usualPlayers(maximizes).isEmpty()) {
                mistakes.add(maximizes, String.join(" and ", usualPlayers(maximizes)), work);
            }
        }
        if (sites.choices().stream()
                        .map(Node.Choose::player)
                        .filter(player -> rules.manner(player) == Manner.BEST)
                        .map(Player::maximizes)
                        .distinct()
                        .count()
                > 1) {
            notes.add("losses are against an opponent who keeps to best play. One who adapts may gain more: "
                    + "`run --play PLAYER=usual` shows how much.");
        }
        return mistakes.costliest();
    }
}
