package kachime.render;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import kachime.answer.Answer;
import kachime.answer.Bin;
import kachime.answer.Estimate;
import kachime.answer.Formula;
import kachime.answer.Group;
import kachime.answer.KachimeException;
import kachime.answer.Outcome;
import kachime.answer.Outline;
import kachime.answer.Run;
import kachime.answer.Strategy;
import kachime.answer.Sweep;
import kachime.answer.Trace;
import kachime.answer.Track;
import kachime.answer.Warning;
import org.jspecify.annotations.Nullable;

/** Answers as JSON, for the command line and the playground alike. {@code docs/commands.md} describes each field. */
public final class Json {
    private Json() {}

    /** A run or a sweep. */
    public static String of(Sweep sweep) {
        return JsonWriter.document(sweep, Json::sweep);
    }

    /** A play. */
    public static String of(Trace trace) {
        return JsonWriter.document(trace, Json::trace);
    }

    /** Best play. */
    public static String of(Strategy strategy) {
        return JsonWriter.document(strategy, StrategyJson::strategy);
    }

    /** A closed form. */
    public static String of(Formula formula) {
        return JsonWriter.document(formula, Json::formula);
    }

    /** What a game declares. */
    public static String of(Outline outline) {
        return JsonWriter.document(outline, Json::outline);
    }

    /** An error, as the field {@code error}. */
    public static String of(KachimeException error) {
        return JsonWriter.document(error, (json, item) -> json.object("error", item, Json::error));
    }

    /** The bundled games, each with its description. */
    public static String ofExamples(Map<String, String> examples) {
        return JsonWriter.document(examples, (json, item) -> json.texts("examples", item));
    }

    private static void sweep(JsonWriter json, Sweep sweep) throws IOException {
        json.objects("runs", sweep.runs(), Json::run);
        if (!sweep.swept().isEmpty()) {
            json.texts("swept", sweep.swept());
            json.objects("differences", sweep.differences(), Json::difference);
        }
        if (sweep.interrupted()) {
            json.flag("interrupted", true);
        }
    }

    private static void difference(JsonWriter json, Sweep.Difference difference) throws IOException {
        json.text("report", difference.report());
        json.whole("from", difference.from());
        json.whole("to", difference.to());
        estimate(json, difference.change());
        json.flag("real", difference.real());
    }

    private static void run(JsonWriter json, Run run) throws IOException {
        json.texts("params", run.params());
        json.whole("states", run.states());
        json.whole("trials", run.trials());
        json.whole("seed", run.seed());
        json.real("seconds", Math.round(run.seconds() * 1e6) / 1e6);
        json.open("reports");
        for (Answer answer : run.reports()) {
            json.object(answer.name(), answer, Json::answer);
        }
        json.close();
        if (!run.tracks().isEmpty()) {
            tracks(json, run.tracks());
        }
        if (run.interrupted()) {
            json.flag("interrupted", true);
        }
        if (run.fault() != null) {
            json.object("error", run.fault(), Json::error);
        }
    }

    static void answer(JsonWriter json, Answer answer) throws IOException {
        json.text("kind", answer.kind());
        json.text("method", answer.method());
        estimate(json, answer.estimate());
        if (answer.kind() == Answer.Kind.NUMBER) {
            spread(json, answer);
        }
        if (!answer.distribution().isEmpty() || answer.kind() == Answer.Kind.CATEGORY) {
            json.objects("distribution", answer.distribution(), Json::outcome);
            json.real("unlisted", answer.unlisted());
        }
        if (!answer.histogram().isEmpty()) {
            json.objects("histogram", answer.histogram(), Json::bin);
        }
        if (answer.given() != null) {
            json.text("given", answer.given());
        }
        if (!answer.by().isEmpty() || !answer.groups().isEmpty()) {
            json.texts("grouped_by", answer.by());
            json.objects("groups", answer.groups(), Json::group);
        }
        json.objects("warnings", answer.warnings(), Json::warning);
        if (!answer.notes().isEmpty()) {
            json.texts("notes", answer.notes());
        }
    }

    static void estimate(JsonWriter json, @Nullable Estimate estimate) throws IOException {
        json.real("value", estimate == null ? Double.NaN : estimate.value());
        json.text("exact", estimate == null ? null : estimate.exact());
        json.real("low", estimate == null ? Double.NaN : estimate.low());
        json.real("high", estimate == null ? Double.NaN : estimate.high());
    }

    private static void spread(JsonWriter json, Answer answer) throws IOException {
        json.number("sd", answer.sd());
        if (answer.min() != null || answer.max() != null || answer.median() != null) {
            json.number("min", answer.min());
            json.number("max", answer.max());
            json.number("median", answer.median());
            json.number("mode", answer.mode());
            json.object("quantiles", answer.quantiles(), Json::quantiles);
        }
        if (answer.minTrial() != null) {
            json.whole("min_trial", answer.minTrial());
            json.whole("max_trial", answer.maxTrial());
        }
    }

    private static void quantiles(JsonWriter json, Map<Integer, Double> quantiles) throws IOException {
        for (Map.Entry<Integer, Double> quantile : quantiles.entrySet()) {
            json.number(quantile.getKey().toString(), quantile.getValue());
        }
    }

    private static void outcome(JsonWriter json, Outcome outcome) throws IOException {
        json.text("outcome", outcome.label());
        estimate(json, outcome.probability());
    }

    private static void bin(JsonWriter json, Bin bin) throws IOException {
        json.number("from", bin.from());
        json.number("to", bin.to());
        json.real("value", bin.share());
    }

    private static void group(JsonWriter json, Group group) throws IOException {
        json.text("by", group.label());
        if (group.parts().size() > 1) {
            json.texts("parts", group.parts());
        }
        answer(json, group.answer());
    }

    private static void warning(JsonWriter json, Warning warning) throws IOException {
        json.text("code", warning.code());
        json.text("message", warning.message());
    }

    private static void tracks(JsonWriter json, List<Track> tracks) throws IOException {
        List<String> keys = new ArrayList<>();
        json.open("tracks");
        for (Track track : tracks) {
            // Two statements may track the same expression along different axes.
            String key = keys.contains(track.name()) ? track.name() + " by " + track.axis() : track.name();
            keys.add(key);
            json.objects(key, track.points(), Json::point);
        }
        json.close();
        json.open("paths");
        for (int i = 0; i < tracks.size(); i++) {
            json.open(keys.get(i));
            json.text("by", tracks.get(i).axis());
            json.objects("samples", tracks.get(i).samples(), Json::sample);
            json.close();
        }
        json.close();
    }

    private static void point(JsonWriter json, Track.Point point) throws IOException {
        json.number("at", point.at());
        json.real("going", point.going());
        json.real("mean", point.mean());
        json.number("median", point.median());
        json.object("quantiles", point.quantiles(), Json::quantiles);
    }

    private static void sample(JsonWriter json, Track.Sample sample) throws IOException {
        json.whole("trial", sample.trial());
        json.numbers("at", sample.at());
        json.numbers("values", sample.values());
    }

    private static void trace(JsonWriter json, Trace trace) throws IOException {
        json.texts("params", trace.params());
        json.whole("seed", trace.seed());
        json.whole("trial", trace.trial());
        json.texts("said", trace.said());
        json.objects(
                "events",
                steps(trace, Trace.Step.Kind.EVENT),
                (out, at) -> step(out, at, trace.steps().get(at)));
        json.objects(
                "choices",
                steps(trace, Trace.Step.Kind.CHOICE),
                (out, at) -> step(out, at, trace.steps().get(at)));
        json.text("ending", trace.ending());
        json.texts("reports", trace.reports());
        json.texts("notes", trace.notes());
        if (trace.fault() != null) {
            json.object("error", trace.fault(), Json::error);
        }
    }

    private static List<Integer> steps(Trace trace, Trace.Step.Kind kind) {
        List<Integer> positions = new ArrayList<>();
        for (int at = 0; at < trace.steps().size(); at++) {
            if (trace.steps().get(at).kind() == kind) {
                positions.add(at);
            }
        }
        return positions;
    }

    private static void step(JsonWriter json, int position, Trace.Step step) throws IOException {
        json.whole("step", position);
        json.whole("line", step.line());
        if (step.kind() == Trace.Step.Kind.EVENT) {
            json.text("event", step.source());
            json.text("outcome", step.text());
        } else {
            json.text("player", step.source());
            json.text("option", step.text());
            json.texts("options", step.options());
        }
    }

    private static void formula(JsonWriter json, Formula formula) throws IOException {
        json.text("report", formula.report());
        json.text("over", formula.over());
        json.text("status", formula.status());
        json.whole("checked", formula.checked());
        json.objects("pieces", formula.pieces(), (out, piece) -> {
            out.text("when", piece.when());
            out.text("formula", piece.formula());
            out.text("when_latex", piece.whenLatex());
            out.text("formula_latex", piece.formulaLatex());
        });
        json.texts("notes", formula.notes());
    }

    private static void outline(JsonWriter json, Outline outline) throws IOException {
        json.text("description", outline.description());
        json.objects("params", outline.params(), (out, param) -> {
            out.text("name", param.name());
            out.text("kind", param.kind().name().toLowerCase(Locale.ROOT));
            out.text("value", param.value());
            out.text("low", param.low());
            out.text("high", param.high());
            out.texts("choices", param.choices());
            out.text("comment", param.comment());
        });
        json.objects("players", outline.players(), (out, player) -> {
            out.text("name", player.name());
            out.flag("maximizes", player.maximizes());
            out.text("goal", player.goal());
            out.flag("has_usual", player.hasUsual());
        });
        json.texts("reports", outline.reports());
        json.texts("tracks", outline.tracks());
        json.texts("names", outline.names());
    }

    private static void error(JsonWriter json, KachimeException error) throws IOException {
        json.text("kind", error.kind().name().toLowerCase(Locale.ROOT));
        json.text("message", error.getMessage());
        json.text("hint", error.hint());
        json.object("place", error.place().orElse(null), (out, place) -> {
            out.text("file", place.file());
            out.whole("line", place.line());
            out.whole("column", place.column());
            out.text("text", place.text());
        });
        json.texts("variables", error.variables());
        json.text("replay", error.replay());
    }
}
