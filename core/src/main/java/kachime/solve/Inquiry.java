package kachime.solve;

import java.util.List;
import java.util.function.Supplier;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.base.Work;
import kachime.model.Rules;
import kachime.model.Strategy;
import kachime.tree.Report;
import org.jspecify.annotations.Nullable;

/**
 * What stays the same for every report of one call of {@link Chains}.
 *
 * @param method null for {@code auto}
 */
record Inquiry(Rules rules, @Nullable Method method, Detail detail, Supplier<Strategy> strategy, Work work) {
    /** Tells whether each number must have its distribution. */
    boolean insisted() {
        return detail == Detail.INSISTED;
    }

    /** Starts on the model of some reports. */
    Exploration explore(List<Report> reports, boolean tallies) {
        return new Exploration(rules.chain(reports, tallies, strategy, work), work);
    }

    /** Returns a limit, and throws any other failure. */
    static KachimeException onlyLimit(KachimeException failure) {
        if (failure.kind() != KachimeException.Kind.LIMIT) {
            throw failure;
        }
        return failure;
    }
}
