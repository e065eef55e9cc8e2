package kachime.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import kachime.answer.Answer;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Run;
import kachime.answer.Sweep;
import kachime.base.Work;
import kachime.engine.Answering.Answered;
import kachime.simulate.Sample;
import org.jspecify.annotations.Nullable;

/** Answers every point of a sweep, side by side where that is faster, and compares simulated neighbours. */
final class Sweeping {
    /** How many points each thread may be ahead of the first that is unfinished. */
    private static final int AHEAD = 16;
    /** With fewer points than this, each shows its own progress. */
    private static final int FEW = 8;

    private static final long STACK_BYTES = 64L << 20;

    private final Loaded game;
    private final Request request;
    private final Points points;
    private final @Nullable Elsewhere elsewhere;
    private final Rows rows;
    private final Watch watch;
    private final Work work;
    private final List<Run> runs = new ArrayList<>();
    private final List<Sweep.Difference> differences = new ArrayList<>();
    private @Nullable Sample last;
    private final AtomicInteger done = new AtomicInteger();
    private volatile boolean abandoned;
    private boolean interrupted;

    Sweeping(Loaded game, Request request, Points points, Caller caller, Watch watch) {
        this.game = game;
        this.request = request;
        this.points = points;
        this.elsewhere = caller.elsewhere();
        this.rows = new Rows(caller, points.swept());
        this.watch = watch;
        this.work = watch.work();
    }

    Sweep sweep() {
        // A simulation uses every thread by itself, so only many small ones gain from running side by side.
        boolean simulated = request.effectiveMethod(false) == Method.SIMULATE;
        if (elsewhere != null && !rows.areWanted() && !(simulated && points.count() < elsewhere.parallelism())) {
            onWorkers(elsewhere);
        } else if (elsewhere == null
                && !rows.areWanted()
                && work.threads() > 1
                && !(simulated && points.count() < FEW * work.threads())) {
            sideBySide(Math.min(work.threads(), points.count()));
        }
        while (done.get() < points.count() && !interrupted) {
            add(alone(point(done.get())));
        }
        if (runs.isEmpty()) {
            throw KachimeException.cancelled();
        }
        refuseWrongCall();
        rows.finish();
        return new Sweep(points.swept(), runs, differences, interrupted);
    }

    private void onWorkers(Elsewhere workers) {
        // A mistake is told before any job starts, and the check reads the tables that must travel.
        KachimeException mistake = null;
        boolean anySound = false;
        for (int point = 0; point < points.count() && !anySound; point++) {
            try {
                new Setup(game.check(points.at(point)).program(), request, work).rules();
                anySound = true;
            } catch (KachimeException failure) {
                mistake = mistake == null ? failure : mistake;
            }
        }
        if (!anySound) {
            throw Objects.requireNonNull(mistake);
        }
        try {
            workers.run(new PointJob(game.parcel(), points, request), points.count(), answered -> {
                add(answered);
                work.check();
            });
        } catch (KachimeException failure) {
            if (failure.kind() != KachimeException.Kind.CANCELLED) {
                throw failure;
            }
            interrupted = done.get() < points.count();
        }
    }

    /**
     * Each point may fill the whole memory, so that its answer is the same on any number of threads. Once one lacks
     * memory, it and the rest are left to be answered alone.
     */
    private void sideBySide(int threads) {
        Work each = new Work(
                work.budget(),
                work.bytes(),
                Math.max(1, work.threads() / threads),
                () -> abandoned || watch.getAsBoolean(),
                (phase, count, total) -> {});
        ExecutorService pool = Executors.newFixedThreadPool(threads, task -> {
            Thread thread = new Thread(null, task, "kachime-sweep", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        });
        try {
            Deque<Future<Answered>> waiting = new ArrayDeque<>();
            for (int next = 0; done.get() < points.count() && !(interrupted && waiting.isEmpty()); ) {
                while (next < points.count() && waiting.size() < AHEAD * threads && !interrupted) {
                    Point point = point(next++);
                    waiting.add(pool.submit(() -> PointJob.answer(point, each, UnaryOperator.identity())));
                }
                Answered answered = await(waiting.remove());
                if (answered == null || lackedMemory(answered.run())) {
                    return;
                }
                add(answered);
            }
        } finally {
            abandoned = true;
            close(pool);
        }
    }

    /** Returns null if the points that ran at once did not fit in memory together. */
    private @Nullable Answered await(Future<Answered> point) {
        while (true) {
            try {
                return point.get(100, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillWorking) {
                showProgress();
            } catch (InterruptedException stop) {
                Thread.currentThread().interrupt();
                throw KachimeException.cancelled();
            } catch (OutOfMemoryError full) {
                return null;
            } catch (ExecutionException failed) {
                if (failed.getCause() instanceof OutOfMemoryError) {
                    return null;
                }
                throw new IllegalStateException(failed.getCause());
            }
        }
    }

    /** Solvers turn a full heap into a limit, or fall back from it, and only their words tell so. */
    private static boolean lackedMemory(Run run) {
        KachimeException fault = run.fault();
        return fault != null
                ? fault.kind() == KachimeException.Kind.LIMIT
                        && fault.getMessage().contains("memory")
                : run.reports().stream()
                        .flatMap(answer -> answer.notes().stream())
                        .anyMatch(note -> note.contains("memory"));
    }

    private static void close(ExecutorService pool) {
        pool.shutdown();
        try {
            pool.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
    }

    private Answered alone(Point point) {
        Work each = points.count() < FEW
                ? work
                : new Work(work.budget(), work.bytes(), work.threads(), watch, (phase, count, total) -> showProgress());
        try {
            return PointJob.answer(
                    point, each, answering -> answering.playedOn(elsewhere).writing(rows));
        } catch (OutOfMemoryError full) {
            return PointJob.failed(point, Watch.limit(full));
        }
    }

    /** Takes the next point's result. */
    private void add(Answered answered) {
        Run run = answered.run();
        KachimeException fault = run.fault();
        boolean cancelled = fault != null && fault.kind() == KachimeException.Kind.CANCELLED;
        Sample sample = answered.sample();
        if (last != null && sample != null && points.followsNeighbour(done.get())) {
            Run before = runs.get(runs.size() - 1);
            for (Sweep.Difference difference : last.differences(sample, runs.size() - 1, runs.size())) {
                if (isSimulated(before, difference.report()) && isSimulated(run, difference.report())) {
                    differences.add(difference);
                }
            }
        }
        last = sample;
        if (!cancelled) {
            runs.add(run);
        }
        interrupted |= cancelled || run.interrupted();
        done.incrementAndGet();
        if (!interrupted) {
            showProgress();
        }
    }

    /** A report may have been played only for a figure or for its rows. */
    private static boolean isSimulated(Run run, String name) {
        for (Answer answer : run.reports()) {
            if (answer.name().equals(name)) {
                return answer.method() == Method.SIMULATE;
            }
        }
        return false;
    }

    /** A question that is wrong at every point is a wrong question, and needs no table. */
    private void refuseWrongCall() {
        for (Run run : runs) {
            KachimeException fault = run.fault();
            if (fault == null || fault.kind() != KachimeException.Kind.WRONG_CALL) {
                return;
            }
        }
        throw Objects.requireNonNull(runs.get(0).fault());
    }

    private void showProgress() {
        watch.progress("sweeping", done.get(), points.count());
    }

    private Point point(int index) {
        return new Point(game, points.at(index), request);
    }
}
