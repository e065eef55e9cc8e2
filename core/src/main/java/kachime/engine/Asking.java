package kachime.engine;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import kachime.answer.Formula;
import kachime.answer.KachimeException;
import kachime.answer.Outline;
import kachime.answer.Run;
import kachime.answer.Strategy;
import kachime.answer.Sweep;
import kachime.answer.Trace;
import kachime.formula.Formulas;
import kachime.model.Manner;
import kachime.strategy.Advice;
import kachime.strategy.Inquiry;
import kachime.text.Folding;
import kachime.tree.Program;

/** One question to one game. Whatever goes wrong, a full heap or stack too, leaves it as a {@link KachimeException}. */
public final class Asking {
    /** A seed that is drawn is short enough to be typed again. */
    private static final long DRAWN_SEEDS = 1_000_000_000;

    private final Loaded game;
    private final Request request;
    private final Caller caller;
    private final Watch watch;

    public Asking(Loaded game, Request request, Caller caller) {
        this.game = game;
        this.request = request.copy();
        if (request.seed == null) {
            this.request.seed = ThreadLocalRandom.current().nextLong(1, DRAWN_SEEDS);
        }
        this.caller = caller;
        this.watch = new Watch(request, caller);
    }

    public Outline check() {
        try {
            Points points = points();
            Outline first = game.check(points.at(0)).outline();
            for (int point = 1; point < points.count(); point++) {
                game.check(points.at(point));
            }
            return first;
        } catch (KachimeException | OutOfMemoryError | StackOverflowError failure) {
            throw watch.explain(failure);
        }
    }

    public Run run() {
        try {
            return single(settings("a run is at one point; ask for a sweep"));
        } catch (KachimeException | OutOfMemoryError | StackOverflowError failure) {
            throw watch.explain(failure);
        }
    }

    public Sweep sweep() {
        try {
            Points points = points();
            if (points.swept().isEmpty()) {
                return Sweep.of(single(points.at(0)));
            }
            return new Sweeping(game, request, points, caller, watch).sweep();
        } catch (KachimeException | OutOfMemoryError | StackOverflowError failure) {
            throw watch.explain(failure);
        }
    }

    public Trace trace() {
        try {
            return new Tracing(game, settings("a trace shows one play"), request, watch.work()).trace();
        } catch (KachimeException | OutOfMemoryError | StackOverflowError failure) {
            throw watch.explain(failure);
        }
    }

    public Strategy strategy() {
        try {
            Program program = game.check(settings("a strategy is for one setting of the params"))
                    .program();
            return Advice.of(
                    new Setup(program, request, watch.work()).rules(),
                    new Inquiry(request.at, request.grid, request.mistakes, request.rule, request.top, request.method),
                    watch.work());
        } catch (KachimeException | OutOfMemoryError | StackOverflowError failure) {
            throw watch.explain(failure);
        }
    }

    public Formula formula(String report, String over) {
        try {
            Request one = request.copy();
            one.reports = List.of(Folding.name(report));
            Map<String, String> settings = settings("a formula is over one param, with the others fixed");
            return Formulas.find(
                    new FormulaSubject(game, settings, one, game.rulebook().param(over), watch.work()), watch.work());
        } catch (KachimeException | OutOfMemoryError | StackOverflowError failure) {
            throw watch.explain(failure);
        }
    }

    private Run single(Map<String, String> settings) {
        Rows rows = new Rows(caller, List.of());
        Answering answering = new Answering(new Point(game, settings, request), watch.work());
        Run run = answering
                .watchedBy(watch)
                .playedOn(caller.elsewhere())
                .writing(rows)
                .answer()
                .run();
        rows.finish();
        return run;
    }

    private Map<String, String> settings(String whyNoSweep) {
        return points().only(whyNoSweep);
    }

    private Points points() {
        checkNames();
        return Points.of(request.settings, game);
    }

    /** The names of reports and players are the same at every point, so a wrong one is told once. */
    private void checkNames() {
        Program program = game.check(Map.of()).program();
        new Selection(program, request.reports).pick(Map.of());
        Map<String, Manner> manners = Setup.manners(program, request.plays);
        for (Outline.Player player : game.outline().players()) {
            if (manners.get(player.name()) == Manner.USUAL && !player.hasUsual()) {
                throw KachimeException.wrongCall(
                        null,
                        player.name() + " cannot play as usual, because a `choose` of theirs has no `usually`",
                        "Write choose(" + player.name() + ", options) usually(rule), or use --play " + player.name()
                                + "=random.");
            }
        }
    }
}
