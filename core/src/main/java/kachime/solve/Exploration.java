package kachime.solve;

import java.util.List;
import java.util.Locale;
import kachime.answer.KachimeException;
import kachime.base.Work;
import kachime.model.Model;
import kachime.solve.linear.Meter;
import org.jspecify.annotations.Nullable;

/** The search for all of a model's states, which can be taken up again, and the account of all exploring. */
final class Exploration {
    private static final int MOST_NAMED = 3;
    private static final long BETWEEN_POLLS = 1 << 17;

    final Model model;
    final Work work;
    final Order order;
    private final Meter memory;
    private final long bytesAtFirst;
    private @Nullable KachimeException lastRefusal;
    private long nextPoll = BETWEEN_POLLS;

    Exploration(Model model, Work work) {
        this.model = model;
        this.work = work;
        bytesAtFirst = model.bytes();
        order = new Order(model, null);
        memory = new Meter(work, "exploring", 0);
    }

    /** Returns all that has been spent on the model, in the units of {@link Budget}. */
    long effort() {
        return model.work()
                + Math.max((long) Budget.STATE * model.states(), (model.bytes() - bytesAtFirst) / Budget.BYTES);
    }

    /** Returns an amount of {@link Budget} as {@code --budget} makes it. */
    double allowed(double amount) {
        return amount * work.budget();
    }

    /** Searches for at most so much more effort, within the budget, and tells whether every state has been met. */
    boolean search(double more) {
        return complete(order, Math.min(effort() + more, allowed(Budget.EXPLORING)));
    }

    /** Advances an order until the effort reaches a limit, and tells whether it is complete. */
    boolean complete(Order growing, double limit) {
        int stride = 1;
        for (long before = effort(); before < limit; before = effort()) {
            if (growing.advance(stride)) {
                return true;
            }
            // One state may cost a million times as much as another.
            stride = effort() - before < 4096 ? Math.min(2 * stride, 4096) : Math.max(1, stride / 2);
            poll(growing.bytes());
        }
        return growing.advance(0);
    }

    /** Now and then reports progress, and throws a limit if so much memory is too much. */
    void poll(long bytes) {
        if (effort() > nextPoll) {
            nextPoll = effort() + BETWEEN_POLLS;
            memory.hold(bytes);
            work.progress("exploring", model.states(), -1);
        }
    }

    /** Returns the refusal of a game whose states are more than the budget allows. */
    KachimeException tooMany() {
        String why =
                Double.isInfinite(model.stateBound()) ? "too many states, perhaps no end of them" : "too many states";
        return refusal("the game has " + why, "raise --budget");
    }

    /** Returns a limit that says how far exploring got, and which variables made the states many. */
    KachimeException refusal(String why, String hint) {
        List<String> names = model.widestVariables();
        names = names.subList(0, Math.min(MOST_NAMED, names.size()));
        StringBuilder text = new StringBuilder(why)
                .append(" (")
                .append(count(model.states()))
                .append(" met");
        for (int i = 0; i < names.size(); i++) {
            text.append(i == 0 ? "; `" : i + 1 < names.size() ? ", `" : " and `")
                    .append(names.get(i))
                    .append('`');
        }
        if (!names.isEmpty()) {
            text.append(names.size() == 1 ? " takes" : " take").append(" the most values");
        }
        lastRefusal = KachimeException.limit(null, text.append(')').toString(), hint);
        return lastRefusal;
    }

    /** Tells whether a limit is about a place in the game, or already says how far exploring got. */
    boolean explains(KachimeException limit) {
        return limit.equals(lastRefusal) || limit.place().isPresent() || model.states() <= 1;
    }

    private static String count(long states) {
        return String.format(Locale.ROOT, "%,d state%s", states, states == 1 ? "" : "s");
    }
}
