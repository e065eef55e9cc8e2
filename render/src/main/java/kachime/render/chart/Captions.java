package kachime.render.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kachime.answer.Answer;
import kachime.answer.Method;
import kachime.answer.Run;
import kachime.answer.Warning;

/** The words around a plot. A picture travels without its table, so it names its method and its warnings itself. */
final class Captions {
    private Captions() {}

    static String title(Answer answer) {
        return answer.given() == null ? answer.name() : answer.name() + " given " + answer.given();
    }

    static String probability(Language language) {
        return language.say("probability", "確率");
    }

    /** What the answer's value is. */
    static String quantity(Answer answer, Language language) {
        return switch (answer.kind()) {
            case PROBABILITY, CATEGORY -> probability(language);
            case NUMBER -> language.say("mean of " + answer.name(), answer.name() + " の平均");
            case FIGURE -> answer.name();
        };
    }

    /** The values of some params at a run, such as {@code n = 5, p = 0.4}. */
    static String setting(List<String> params, Run run) {
        return setting(
                params,
                params.stream().map(name -> run.params().getOrDefault(name, "")).toList());
    }

    static String setting(List<String> names, List<String> values) {
        List<String> pairs = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String value = Numbers.label(values.get(i));
            pairs.add(names.get(i).isEmpty() ? value : names.get(i) + " = " + value);
        }
        return String.join(", ", pairs);
    }

    static String method(Method method, Run run, Language language) {
        Long trials = run.trials();
        String count = trials == null ? "" : Numbers.plain(trials.doubleValue(), 15);
        return switch (method) {
            case EXACT -> language.say("exact", "厳密");
            case NUMERIC -> language.say("proved bounds", "誤差保証つき");
            case SIMULATE ->
                language.say("simulated", "シミュレーション")
                        + (trials == null ? "" : language.say(": " + count + " trials", " " + count + " 回"))
                        + (run.seed() == null ? "" : language.say(", seed ", "、シード ") + run.seed())
                        + (run.interrupted() ? language.say(", unfinished", "（途中）") : "");
        };
    }

    /** Notes the answer's warnings under the plot. */
    static void warn(Plot plot, Answer answer, Language language) {
        Map<Warning.Code, String> words = Map.of(
                Warning.Code.HEAVY_TAIL,
                language.say(
                        "Rare, huge values dominate: the mean is less sure than its interval says.",
                        "まれな巨大値の影響が大きく、平均は区間が示すほど確かではありません。"),
                Warning.Code.NEVER_ENDS,
                language.say("Some plays never end.", "終わらないプレイがあります。"),
                Warning.Code.CUT_OFF,
                language.say("Some trials were cut off.", "打ち切られた試行があります。"),
                Warning.Code.UNBOUNDED,
                language.say("An infinite mean is not drawn.", "無限大の平均は描いていません。"));
        for (Warning warning : answer.warnings()) {
            String note = words.get(warning.code());
            if (note != null) {
                plot.warnings.add(note);
            }
        }
    }
}
