package kachime.web.worker;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Fraction;
import kachime.answer.Group;
import kachime.answer.Method;
import kachime.answer.Run;
import kachime.answer.Strategy;
import kachime.answer.Sweep;
import kachime.render.Digits;
import kachime.render.chart.ChartKind;
import kachime.render.chart.Charts;
import kachime.render.chart.Language;
import kachime.render.chart.Plot;
import kachime.render.chart.PlotJson;

/**
 * An answer together with its digits and its charts. The page works out neither, so it shows what the command line
 * shows.
 */
final class Shown {
    private static final int MOST_ROWS = 500;
    private static final int MOST_PLOTS = 40;

    private final JsonGenerator json;
    private final Language language;

    private Shown(JsonGenerator json, Language language) {
        this.json = json;
        this.language = language;
    }

    /** Writes the fields {@code answer} and {@code shown}. */
    static void write(JsonGenerator json, Result result, Language language) throws IOException {
        json.writeFieldName("answer");
        json.writeRawValue(result.json().strip());
        json.writeObjectFieldStart("shown");
        if (result instanceof Result.OfRun answered) {
            new Shown(json, language).sweep(answered.sweep());
        } else if (result instanceof Result.OfStrategy solved) {
            new Shown(json, language).strategy(solved.strategy());
        }
        json.writeEndObject();
    }

    private void sweep(Sweep sweep) throws IOException {
        json.writeArrayFieldStart("runs");
        for (Run run : first(sweep.runs(), MOST_ROWS)) {
            json.writeStartObject();
            json.writeArrayFieldStart("settings");
            for (String param : sweep.swept()) {
                json.writeString(Digits.setting(run.params().getOrDefault(param, "")));
            }
            json.writeEndArray();
            json.writeArrayFieldStart("reports");
            for (Answer answer : run.reports()) {
                answer(answer.name(), answer, sweep.swept().isEmpty());
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeObjectFieldStart("charts");
        for (ChartKind kind : List.of(ChartKind.AUTO, ChartKind.BARS, ChartKind.AT_LEAST, ChartKind.CUMULATIVE)) {
            boolean repeats = kind == ChartKind.BARS && sweep.swept().isEmpty();
            plots(kind, repeats ? List.of() : Charts.fitting(sweep, kind, language));
        }
        json.writeEndObject();
    }

    private void strategy(Strategy strategy) throws IOException {
        json.writeFieldName("goal");
        answer(strategy.goal().name(), strategy.goal(), false);
        boolean percent = strategy.goal().kind() == Answer.Kind.PROBABILITY;
        json.writeArrayFieldStart("rules");
        for (Strategy.Rule rule : strategy.rules()) {
            json.writeStartObject();
            json.writeStringField("value", proved(rule.value(), percent));
            Estimate usual = rule.usual();
            json.writeStringField("usual", usual == null ? "" : proved(usual, percent));
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeObjectFieldStart("charts");
        plots(ChartKind.AUTO, Charts.fitting(strategy, language));
        json.writeEndObject();
    }

    private static String proved(Estimate estimate, boolean percent) {
        return Digits.value(estimate, estimate.exact() == null ? Method.NUMERIC : Method.EXACT, percent);
    }

    private void answer(String name, Answer answer, boolean withGroups) throws IOException {
        Estimate estimate = answer.estimate();
        Fraction exact = answer.exact();
        boolean chance = answer.kind() == Answer.Kind.PROBABILITY;
        json.writeStartObject();
        json.writeStringField("name", name);
        json.writeStringField("value", estimate == null ? "" : Digits.value(answer));
        json.writeStringField("fraction", exact == null || exact.isWhole() ? "" : Digits.fraction(exact));
        json.writeStringField("interval", Digits.interval(answer));
        json.writeStringField("odds", estimate != null && chance ? Digits.odds(estimate) : "");
        json.writeArrayFieldStart("groups");
        for (Group group : first(answer.groups(), withGroups ? MOST_ROWS : 0)) {
            answer(group.label(), group.answer(), false);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void plots(ChartKind kind, List<Plot> plots) throws IOException {
        json.writeArrayFieldStart(kind.toString());
        for (Plot plot : first(plots, MOST_PLOTS)) {
            PlotJson.write(json, plot, language);
        }
        json.writeEndArray();
    }

    private static <T> List<T> first(List<T> items, int most) {
        return items.subList(0, Math.min(items.size(), most));
    }
}
