package kachime.best;

import java.util.List;
import kachime.answer.KachimeException;
import kachime.base.Work;
import kachime.model.Model;
import kachime.solve.linear.Meter;
import org.jspecify.annotations.Nullable;

/** Counts the work and the memory of solving a model, shows its progress, and refuses to pass either limit. */
final class Budget {
    private static final long CHECK_EVERY = 1 << 17;

    final Work work;

    /** What the linear equations charge. */
    final Meter meter;

    private final Model model;
    private final boolean exact;
    private long explored;
    private long nextCheck;
    private long held;
    private long modelBytes;

    // What shares have posted here, and in a share, what it has posted to the whole.
    private long shared;
    private long sharedStates;
    private @Nullable Budget whole;
    private long posted;
    private long postedStates;

    /** Allows so much work, in edges of a small state, times the caller's budget. */
    Budget(Model model, Work work, double allowance, boolean exact) {
        this.model = model;
        this.work = work;
        this.exact = exact;
        this.meter = new Meter(work, exact ? "proving best play exactly" : "solving best play", allowance);
        this.explored = model.work();
    }

    /** Returns a budget for another thread and its model. What that spends counts here, and stops this one's thread. */
    Budget share(Model copy) {
        Budget share = new Budget(copy, work, 0, exact);
        share.whole = this;
        return share;
    }

    void spend(long units) {
        meter.charge(units);
        if (meter.spent() >= nextCheck) {
            check();
        }
    }

    /** Counts memory that is about to be filled, or with a negative number, that is free again. Any thread may. */
    void hold(long bytes) {
        if (whole != null) {
            whole.hold(bytes);
            return;
        }
        synchronized (this) {
            held += bytes;
            meter.hold(held + modelBytes);
        }
    }

    /** Forgets all that was held, as it is garbage. */
    synchronized void release() {
        held = 0;
    }

    /** Returns about how many states have been met, on all threads. */
    synchronized long states() {
        return model.states() + sharedStates;
    }

    private void check() {
        meter.charge(model.work() - explored);
        explored = model.work();
        if (whole != null) {
            whole.post(meter.spent() - posted, model.states() - postedStates);
            posted = meter.spent();
            postedStates = model.states();
        } else {
            collect();
            meter.reached(exact ? meter.spent() : states(), -1);
            meter.poll();
        }
        nextCheck = meter.spent() + CHECK_EVERY;
    }

    private synchronized void post(long units, long states) {
        shared += units;
        sharedStates += states;
    }

    private synchronized void collect() {
        meter.charge(shared);
        shared = 0;
        modelBytes = model.bytes();
        hold(0);
    }

    /** Tells whether a failure is only that work or memory ran out, and is not about a place in the game. */
    static boolean ranOut(KachimeException failure) {
        return failure.kind() == KachimeException.Kind.LIMIT && failure.place().isEmpty();
    }

    /** Says how far the work got before it ran out, and what to try. */
    KachimeException refusal(long states) {
        boolean spent = meter.left() < 0;
        String limit = spent ? "the budget" : "the memory";
        String remedy = spent ? "raise --budget" : "give Java more memory (KACHIME_JAVA_OPTS=-Xmx16g)";
        if (exact) {
            return KachimeException.limit(
                    null,
                    "the fractions of best play grow too large for " + limit + ", over " + states + " states",
                    "Use --method numeric for proved bounds, or " + remedy + ".");
        }
        List<String> widest = model.widestVariables();
        String cause = widest.isEmpty()
                ? ""
                : "; the variables with most values are "
                        + String.join(", ", widest.subList(0, Math.min(3, widest.size())));
        return KachimeException.limit(
                null,
                "best play was not solved within " + limit + ", after " + states + " states" + cause,
                "Make the game smaller or cap what grows without end, " + remedy
                        + ", or settle the choices with --play PLAYER=usual or --play PLAYER=random.");
    }
}
