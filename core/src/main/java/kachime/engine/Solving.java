package kachime.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kachime.answer.Answer;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Warning;
import kachime.base.Work;
import kachime.model.Rules;
import kachime.solve.Chains;
import kachime.solve.Detail;
import kachime.solve.Solution;
import kachime.tree.Report;
import kachime.value.Type;
import org.jspecify.annotations.Nullable;

/** Answers reports exactly or with proved bounds: the players' goal by best play, and all else by following it. */
final class Solving {
    /** A list report has an answer for each element. */
    final Map<Report, List<Answer>> answers = new HashMap<>();
    /** Why {@code auto} leaves a report to simulation. */
    final Map<Report, String> declined = new HashMap<>();

    private final Setup setup;
    private final @Nullable Method method;
    private final Detail detail;
    private final Work work;
    private long states;

    /** A method of null is {@code auto}. */
    Solving(Setup setup, @Nullable Method method, Detail detail, Work work) {
        this.setup = setup;
        this.method = method;
        this.detail = detail;
        this.work = work;
    }

    long states() {
        return Math.max(states, setup.states());
    }

    void solve(List<Report> reports) {
        Rules rules = setup.rules();
        Report goal = rules.needsStrategy() ? rules.program().goal() : null;
        List<Report> others = new ArrayList<>(reports);
        if (goal != null && others.remove(goal) && !solveGoal(goal)) {
            // Best play is out of reach, but no play may ever need it.
            others = reports;
        }
        if (others.isEmpty()) {
            return;
        }
        Solution solution = follow(others, method, detail);
        declined.putAll(solution.declined());
        answers.putAll(solution.answers());
        if (setup.followedStrategy()) {
            for (Report report : others) {
                limitByStrategy(report);
            }
        }
    }

    private boolean solveGoal(Report goal) {
        Answer answer;
        try {
            answer = setup.goal(method);
        } catch (KachimeException failure) {
            if (method != null || failure.kind() != KachimeException.Kind.LIMIT) {
                throw failure;
            }
            return false;
        }
        if (goal.value().type() == Type.YES_NO) {
            answer = setup.mayNeverEnd() ? withEndlessPlays(goal, answer) : answer;
        } else if (!answer.warns(Warning.Code.UNBOUNDED)) {
            answer = withSpread(goal, answer);
        }
        answers.put(goal, List.of(answer));
        return true;
    }

    /** How likely a play is to go on for ever shows only by following the strategy. */
    private Answer withEndlessPlays(Report goal, Answer chance) {
        List<Answer> followed = followGoal(goal, chance, Detail.FREE);
        Answer.Builder warned = chance.toBuilder();
        if (followed == null) {
            return warned.note("some plays may go on for ever, and count as false; how many was too much work to find.")
                    .build();
        }
        for (Warning warning : followed.get(0).warnings()) {
            if (warning.code() == Warning.Code.NEVER_ENDS && !chance.warns(warning.code())) {
                warned.warn(warning.code(), warning.message());
            }
        }
        return warned.build();
    }

    /** Returns null if it is not affordable. */
    private @Nullable List<Answer> followGoal(Report goal, Answer value, Detail wanted) {
        try {
            return follow(List.of(goal), value.method() == Method.NUMERIC ? Method.NUMERIC : method, wanted)
                    .answers()
                    .get(goal);
        } catch (KachimeException failure) {
            if (failure.kind() != KachimeException.Kind.LIMIT || (wanted == Detail.INSISTED && method != null)) {
                throw failure;
            }
            return null;
        }
    }

    /** Best play gives only a number's mean. The rest comes from following its strategy, if that is affordable. */
    private Answer withSpread(Report goal, Answer mean) {
        List<Answer> followed = followGoal(goal, mean, detail);
        if (followed == null) {
            return mean.toBuilder()
                    .note("its spread under best play was too much work; --method simulate shows it.")
                    .build();
        }
        Answer spread = followed.get(0);
        if (spread.method() != mean.method() && detail != Detail.INSISTED) {
            return mean.toBuilder().sd(spread.sd()).build();
        }
        Answer value = spread.method() == mean.method() ? mean : Answers.asNumeric(mean);
        Answer.Builder merged = spread.toBuilder().method(value.method()).estimate(value.estimate());
        for (Warning warning : mean.warnings()) {
            if (!spread.warns(warning.code())) {
                merged.warn(warning.code(), warning.message());
            }
        }
        for (String note : mean.notes()) {
            merged.note(note);
        }
        return merged.build();
    }

    private Solution follow(List<Report> reports, @Nullable Method asked, Detail wanted) {
        Solution solution = Chains.solve(setup.rules(), reports, asked, wanted, setup, work);
        states = Math.max(states, solution.states());
        return solution;
    }

    /** A fraction about a strategy that is only nearly the best would pass for a fact about best play. */
    private void limitByStrategy(Report report) {
        List<Answer> found = answers.get(report);
        if (found == null || found.stream().noneMatch(answer -> answer.method() == Method.EXACT) || setup.isExact()) {
            return;
        }
        if (method == Method.EXACT) {
            throw KachimeException.limit(
                    report.place(),
                    report.name() + " depends on best play, which could not be solved exactly",
                    "Use --method numeric, or raise --budget.");
        }
        answers.put(report, found.stream().map(Answers::asNumeric).toList());
    }
}
