package kachime.solve;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import kachime.answer.Answer;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Warning;
import kachime.base.Work;
import kachime.model.Rules;
import kachime.model.Strategy;
import kachime.solve.linear.Meter;
import kachime.tree.Report;
import org.jspecify.annotations.Nullable;

/** Exact and proved numeric answers for a game whose choices are all settled. */
public final class Chains {
    private static final String FLOAT_RULES = "it is computed with reals, so the answer is about their rounding.";

    private Chains() {}

    /**
     * Answers reports. A named method that passes its budget or the memory throws a limit.
     *
     * @param method exact, numeric, or null for the better of those that each report can afford
     */
    public static Solution solve(
            Rules rules,
            List<Report> reports,
            @Nullable Method method,
            Detail detail,
            Supplier<Strategy> strategy,
            Work work) {
        Inquiry inquiry = new Inquiry(rules, method, detail, strategy, work);
        for (Report report : reports) {
            if (method == Method.EXACT && rules.usesReals(report)) {
                throw KachimeException.limit(
                        report.place(),
                        "`" + report.name() + "` is computed with reals, so it has no exact answer",
                        "use --method numeric or --method simulate");
            }
        }
        Map<Report, List<Answer>> answers = new LinkedHashMap<>();
        Map<Report, String> declined = new LinkedHashMap<>();
        long states = 0;
        for (List<Report> group : rules.groups(reports)) {
            Attempt attempt = null;
            KachimeException limit = null;
            try {
                attempt = new Attempt(inquiry, group, answers, !declined.isEmpty());
                attempt.run();
            } catch (KachimeException failure) {
                limit = Inquiry.onlyLimit(failure);
            } catch (OutOfMemoryError full) {
                // The accounts of memory are estimates. Letting go of the attempt frees all that it held.
                attempt = null;
                limit = KachimeException.limit(null, "the game's states fill the memory", Meter.MORE_MEMORY);
            }
            states = Math.max(states, attempt == null ? 0 : attempt.states());
            if (limit != null && method != null) {
                throw withAdvice(limit, method);
            }
            for (Report report : group) {
                if (limit != null && !answers.containsKey(report)) {
                    String further = limit.hint().isEmpty() ? "" : "; to go further, " + limit.hint();
                    declined.put(report, limit.getMessage() + further + ".");
                }
            }
        }
        for (Map.Entry<Report, List<Answer>> entry : answers.entrySet()) {
            if (rules.usesReals(entry.getKey())) {
                entry.setValue(warnOfReals(entry.getValue()));
            }
        }
        return new Solution(answers, declined, answers.isEmpty() ? 0 : states);
    }

    private static KachimeException withAdvice(KachimeException limit, Method method) {
        if (limit.hint().contains("--method")) {
            return limit;
        }
        String others = method == Method.EXACT ? "use --method numeric or --method simulate" : "use --method simulate";
        String hint = limit.hint().isEmpty() ? others : limit.hint() + ", or " + others;
        return KachimeException.limit(limit.place().orElse(null), limit.getMessage(), hint)
                .withVariables(limit.variables())
                .withReplay(limit.replay());
    }

    private static List<Answer> warnOfReals(List<Answer> answers) {
        List<Answer> warned = new ArrayList<>();
        for (Answer answer : answers) {
            warned.add(answer.toBuilder()
                    .warn(Warning.Code.FLOAT_RULES, FLOAT_RULES)
                    .build());
        }
        return warned;
    }
}
