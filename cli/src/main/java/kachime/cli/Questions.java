package kachime.cli;

import java.util.List;
import java.util.Map;
import kachime.Play;
import kachime.Question;
import kachime.answer.Method;
import kachime.render.Commands;
import org.jspecify.annotations.Nullable;

/** Turns a call's options into a question. */
final class Questions {
    static final String[] CHARTS = {"bars", "cumulative", "at-least", "lines", "grid", "paths"};

    private Questions() {}

    static Question of(Call call) {
        refuseTogether(call, Option.TRIAL, Option.EVENTS);
        refuseTogether(call, Option.TRIAL, Option.WHERE);
        refuseTogether(call, Option.EVENTS, Option.WHERE);
        refuseTogether(call, Option.RULE, Option.NO_RULE);
        if (call.has(Option.TRIAL) && !call.has(Option.SEED)) {
            throw Words.wrong("--trial needs --seed", "Give the seed of the simulation whose trial this is.");
        }
        Question question = new Question();
        for (Option option : Option.values()) {
            if (option.isSwitch() && call.has(option)) {
                question = with(question, option, "");
            }
            for (String value : call.values(option)) {
                question = with(question, option, value);
            }
        }
        return question;
    }

    /** The same game, with the same players, as {@code trace} needs it to replay a fault at a point of a sweep. */
    static Question forReplay(Call call, Map<String, String> point) {
        Question question = new Question();
        for (Option option : List.of(Option.SET, Option.REPORT, Option.PLAY, Option.BUDGET, Option.MAX_STEPS)) {
            for (String value : call.values(option)) {
                question = with(question, option, value);
            }
        }
        for (Map.Entry<String, String> setting : point.entrySet()) {
            question = question.set(setting.getKey(), setting.getValue());
        }
        return question;
    }

    static @Nullable String chart(Call call) {
        String kind = call.value(Option.CHART);
        return kind == null ? null : Words.oneOf(Option.CHART, kind, CHARTS);
    }

    private static Question with(Question question, Option option, String value) {
        return switch (option) {
            case SET -> {
                Map.Entry<String, String> pair = Words.pair(option, value);
                yield question.set(pair.getKey(), pair.getValue());
            }
            case REPORT, PLAY, AT -> withEach(question, option, value);
            case METHOD -> withMethod(question, value);
            case BUDGET -> question.budget(Words.positive(option, value));
            case DISTRIBUTION -> question.withDistributions();
            case TRIALS -> question.trials(Words.whole(option, value, 1, Long.MAX_VALUE));
            case WITHIN ->
                Words.plain(value).endsWith("%")
                        ? question.withinShare(Words.positive(option, value))
                        : question.within(Words.positive(option, value));
            case SEED -> question.seed(Words.whole(option, value, Long.MIN_VALUE, Long.MAX_VALUE));
            case THREADS -> question.threads((int) Words.whole(option, value, 1, 4096));
            case MAX_STEPS -> question.stepLimit(Words.whole(option, value, 1, Long.MAX_VALUE));
            case TIME_LIMIT -> question.timeLimit(Words.duration(option, value));
            case TRIAL -> question.trial(Words.whole(option, value, 1, Long.MAX_VALUE));
            case EVENTS -> question.events(Words.list(value));
            case WHERE -> question.where(value);
            case GRID -> withGrid(question, value);
            case MISTAKES -> question.withMistakes();
            case TOP -> question.top((int) Words.whole(option, value, 1, Integer.MAX_VALUE));
            case RULE, NO_RULE -> question.shortRule(option == Option.RULE);
            case CHART -> Words.oneOf(option, value, CHARTS).equals("paths") ? question.withTracks() : question;
            case OVER, EACH_TRIAL, FORMAT, OUTPUT, PORT, HOST, NO_OPEN, HELP -> question;
        };
    }

    private static Question withEach(Question start, Option option, String values) {
        if (values.isBlank()) {
            throw Words.wrong(option + " needs a value: " + option + " " + option.operand, option.description);
        }
        Question question = start;
        for (String value : Words.list(values)) {
            if (option == Option.REPORT) {
                question = question.report(value);
                continue;
            }
            Map.Entry<String, String> pair = Words.pair(option, value);
            question = option == Option.AT
                    ? question.at(pair.getKey(), pair.getValue())
                    : question.play(pair.getKey(), Words.oneOf(option, pair.getValue(), Play.values()));
        }
        return question;
    }

    private static Question withMethod(Question question, String value) {
        Object[] methods = {"auto", Method.EXACT, Method.NUMERIC, Method.SIMULATE};
        return Words.oneOf(Option.METHOD, value, methods) instanceof Method method
                ? question.method(method)
                : question.auto();
    }

    private static Question withGrid(Question question, String value) {
        List<String> names = Words.list(value);
        if (names.size() != 2 || names.get(0).equals(names.get(1))) {
            throw Words.wrong(
                    "--grid takes two variables, not " + Commands.quoted(value), "For example: --grid hp,boss");
        }
        return question.grid(names.get(0), names.get(1));
    }

    private static void refuseTogether(Call call, Option one, Option other) {
        if (call.has(one) && call.has(other)) {
            throw Words.wrong(one + " and " + other + " do not go together", "Leave one of them out.");
        }
    }
}
