package kachime.render.chart;

import java.util.ArrayList;
import java.util.List;
import kachime.answer.Answer;
import kachime.answer.Group;
import kachime.answer.Run;
import org.jspecify.annotations.Nullable;

/** Picks the panels for a single run: one for each report, but one for all its plain probabilities. */
final class RunPlots {
    private final Run run;
    private final Language language;
    private final List<Plot> plots = new ArrayList<>();

    RunPlots(Run run, Language language) {
        this.run = run;
        this.language = language;
    }

    List<Plot> of(ChartKind kind) {
        boolean summed = kind == ChartKind.CUMULATIVE || kind == ChartKind.AT_LEAST;
        boolean bars = kind == ChartKind.AUTO || kind == ChartKind.BARS;
        List<Family> means = new ArrayList<>();
        for (Family family : Family.of(run).values()) {
            if (summed) {
                addSpreads(family, kind);
            } else if (family.isList() || family.isGrouped() || family.first().kind() == Answer.Kind.CATEGORY) {
                addParts(family, kind);
            } else if (bars && !addSpreads(family, kind) && !family.isLoneChance()) {
                means.add(family);
            }
        }
        if (bars) {
            addLone(Family.of(run).values().stream()
                    .filter(Family::isLoneChance)
                    .toList());
        }
        if (kind == ChartKind.BARS && plots.isEmpty()) {
            means.forEach(family -> addLone(List.of(family)));
        }
        return plots;
    }

    private void addParts(Family family, ChartKind kind) {
        Comparison comparison = family.comparison(List.of(), true, language);
        family.addTo(comparison, List.of(), family.isGrouped());
        boolean few = comparison.keys.size() == 1 && comparison.entries.size() <= 60;
        boolean table = comparison.keys.size() == 2 && !comparison.keys.contains("");
        ChartKind fitting = few ? ChartKind.BARS : table ? ChartKind.GRID : ChartKind.AUTO;
        add(comparison.plot(kind == ChartKind.AUTO ? fitting : kind, run));
    }

    /** Adds the distributions of a report's groups or elements if they are few, and else its own. */
    private boolean addSpreads(Family family, ChartKind kind) {
        List<@Nullable Spread> parts = new ArrayList<>();
        if (family.isList()) {
            family.answers()
                    .forEach(answer -> parts.add(Spread.of(
                            answer.name(),
                            answer.toBuilder().name(family.name()).build())));
        } else if (family.first().groups().size() <= Comparison.MOST_SERIES) {
            for (Group group : family.first().groups()) {
                String label = String.join(", ", family.first().by()) + " = " + group.label();
                parts.add(Spread.of(
                        label,
                        group.answer().toBuilder()
                                .name(family.name())
                                .given(family.first().given())
                                .build()));
            }
        }
        List<Spread> spreads = Spread.known(parts);
        if (spreads.isEmpty() && !family.isList()) {
            Spread own = Spread.of("", family.first());
            spreads = own == null ? List.of() : List.of(own);
        }
        if (spreads.isEmpty() || spreads.size() > Comparison.MOST_SERIES) {
            return false;
        }
        Plot plot = new SpreadPlots(spreads, language).of(kind);
        plot.subtitle = Captions.method(family.first().method(), run, language);
        plot.reports = family.answers().stream().map(Answer::name).toList();
        plots.add(plot);
        return true;
    }

    private void addLone(List<Family> families) {
        if (families.isEmpty()) {
            return;
        }
        Answer first = families.get(0).first();
        String title = families.size() == 1 ? Captions.title(first) : language.say("Probabilities", "確率");
        Comparison comparison = new Comparison(title, first, List.of(""), language);
        comparison.outOfCertainty = comparison.percent;
        List<String> conditions = new ArrayList<>();
        for (Family family : families) {
            comparison.add(List.of(family.name()), family.first().estimate(), family.first());
            if (families.size() > 1 && family.first().given() != null) {
                conditions.add(Captions.title(family.first()));
            }
        }
        Plot plot = comparison.plot(ChartKind.BARS, run);
        if (plot != null && !conditions.isEmpty()) {
            plot.note(String.join("; ", conditions));
        }
        add(plot);
    }

    private void add(@Nullable Plot plot) {
        if (plot != null) {
            plots.add(plot);
        }
    }
}
