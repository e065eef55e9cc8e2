package kachime.engine;

import java.util.ArrayList;
import java.util.List;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Group;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Outcome;
import kachime.answer.Place;
import kachime.answer.Warning;

/** Changes to whole answers, their groups included. */
final class Answers {
    static final String FLOAT_RULES = "it is computed with reals, so the answer is about their rounding.";

    static final String NO_BEST_PLAY =
            "the optimum is infinite, so there is no best play; this is under a strategy that merely ends the play.";

    private Answers() {}

    /** The same answer with the weaker promise: each fraction becomes bounds that enclose it. */
    static Answer asNumeric(Answer answer) {
        if (answer.method() != Method.EXACT) {
            return answer;
        }
        List<Outcome> outcomes = new ArrayList<>();
        for (Outcome outcome : answer.distribution()) {
            outcomes.add(new Outcome(outcome.label(), outcome.number(), enclosed(outcome.probability())));
        }
        List<Group> groups = new ArrayList<>();
        for (Group group : answer.groups()) {
            groups.add(new Group(group.label(), group.parts(), asNumeric(group.answer())));
        }
        Estimate estimate = answer.estimate();
        return answer.toBuilder()
                .method(Method.NUMERIC)
                .estimate(estimate == null ? null : enclosed(estimate))
                .distribution(outcomes, answer.unlisted())
                .groups(groups)
                .build();
    }

    /** The same answer with a warning, unless it has one of that kind. */
    static Answer warned(Answer answer, Warning.Code code, String message) {
        List<Group> groups = new ArrayList<>();
        for (Group group : answer.groups()) {
            groups.add(new Group(group.label(), group.parts(), warned(group.answer(), code, message)));
        }
        Answer.Builder changed = answer.toBuilder().groups(groups);
        return (answer.warns(code) ? changed : changed.warn(code, message)).build();
    }

    /** The refusal of the exact method for what is computed with reals. */
    static KachimeException notExact(String name, Place place) {
        return KachimeException.limit(
                place,
                name + " is computed with reals, so it has no exact answer",
                "Use --method numeric or simulate, or keep to fractions: leave out real, ln, exp, sqrt and pow.");
    }

    private static Estimate enclosed(Estimate estimate) {
        Bounds bounds = Bounds.of(estimate);
        return Estimate.of(estimate.value(), bounds.low(), bounds.high());
    }
}
