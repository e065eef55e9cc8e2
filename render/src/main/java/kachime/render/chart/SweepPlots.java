package kachime.render.chart;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kachime.answer.Answer;
import kachime.answer.Method;
import kachime.answer.Run;
import kachime.answer.Sweep;
import org.jspecify.annotations.Nullable;

/** Picks the panels for a sweep: one for each report. */
final class SweepPlots {
    private final Sweep sweep;
    private final Language language;

    /** For each run, its reports by name. */
    private final List<Map<String, Family>> runs;

    /** A run to name the trials and the seed by. */
    private final Run typical;

    SweepPlots(Sweep sweep, Language language) {
        this.sweep = sweep;
        this.language = language;
        runs = sweep.runs().stream().map(Family::of).toList();
        List<Run> simulated =
                sweep.runs().stream().filter(run -> run.trials() != null).toList();
        boolean alike = simulated.stream()
                .allMatch(run -> Objects.equals(run.trials(), simulated.get(0).trials()));
        typical = alike && !simulated.isEmpty()
                ? simulated.get(0)
                : Run.builder(Map.of()).build();
    }

    List<Plot> of(ChartKind kind) {
        Map<String, Family> reports = new LinkedHashMap<>();
        runs.forEach(run -> run.forEach(reports::putIfAbsent));
        List<Plot> plots = new ArrayList<>();
        for (Family report : reports.values()) {
            Plot plot = kind == ChartKind.BARS || kind == ChartKind.CUMULATIVE || kind == ChartKind.AT_LEAST
                    ? spreads(report, kind)
                    : null;
            if (plot == null && report.isGrouped()) {
                plot = values(report, kind, true);
            }
            if (plot == null) {
                plot = values(report, kind, false);
            }
            if (plot != null) {
                addNotes(plot);
                plots.add(plot);
            }
        }
        return plots;
    }

    private @Nullable Plot values(Family report, ChartKind kind, boolean grouped) {
        Comparison comparison = report.comparison(sweep.swept(), grouped, language);
        boolean plain = comparison.keys.size() == sweep.swept().size();
        for (int i = 0; i < runs.size(); i++) {
            Run run = sweep.runs().get(i);
            List<String> point = sweep.swept().stream()
                    .map(param -> run.params().getOrDefault(param, ""))
                    .toList();
            Family family = runs.get(i).get(report.name());
            if (family != null) {
                family.addTo(comparison, point, grouped);
            } else if (plain) {
                comparison.add(point, null, report.first());
            }
        }
        return comparison.plot(kind, typical);
    }

    /** The report's distribution at each point, if the points are few. */
    private @Nullable Plot spreads(Family report, ChartKind kind) {
        if (runs.size() > Comparison.MOST_SERIES || report.isList()) {
            return null;
        }
        List<@Nullable Spread> all = new ArrayList<>();
        for (int i = 0; i < runs.size(); i++) {
            Family family = runs.get(i).get(report.name());
            if (family != null) {
                all.add(Spread.of(Captions.setting(sweep.swept(), sweep.runs().get(i)), family.first()));
            }
        }
        List<Spread> spreads = Spread.known(all);
        if (spreads.isEmpty()) {
            return null;
        }
        Plot plot = new SpreadPlots(spreads, language).of(kind);
        Method method = spreads.stream().map(Spread::answer).map(Answer::method).reduce(Method.EXACT, Method::weaker);
        plot.subtitle = (spreads.size() == 1 ? spreads.get(0).label() + " · " : "")
                + Captions.method(method, typical, language);
        if (spreads.size() < all.size()) {
            plot.note(language.say("At some points the distribution is not known.", "分布が不明な点があります。"));
        }
        return plot;
    }

    private void addNotes(Plot plot) {
        long faults = sweep.runs().stream().filter(run -> run.fault() != null).count();
        if (faults > 0) {
            plot.note(language.say(
                    "A fault stopped " + faults + " of the " + runs.size() + " points.", faults + " 個の点はエラーで止まりました。"));
        }
        if (sweep.interrupted()) {
            plot.note(language.say("The sweep was stopped before its end.", "スイープは途中で止められました。"));
        }
    }
}
