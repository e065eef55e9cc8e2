package kachime.render;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Formula;
import kachime.answer.Group;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Outcome;
import kachime.answer.Run;
import kachime.answer.Strategy;
import kachime.answer.Sweep;
import kachime.answer.Trace;
import kachime.answer.Track;
import org.jspecify.annotations.Nullable;

/** Answers as one table for a spreadsheet, with all their digits. */
public final class Csv {
    private final StringWriter text = new StringWriter();
    private final CsvRows rows = new CsvRows(text);

    private Csv() {}

    /** A run with a row for each answer, group and outcome; or a sweep with a row for each point. */
    public static String of(Sweep sweep) {
        return of(sweep, false);
    }

    /** With {@code distributions}, a sweep too has a row for each answer, group and outcome. Tracks replace all that. */
    public static String of(Sweep sweep, boolean distributions) {
        Csv csv = new Csv();
        if (sweep.runs().stream().anyMatch(run -> !run.tracks().isEmpty())) {
            csv.addTracks(sweep);
        } else if (sweep.swept().isEmpty() || distributions) {
            csv.addAnswers(sweep);
        } else {
            csv.addPoints(sweep);
        }
        return csv.finish();
    }

    /** A play, with a row for each step and each report. */
    public static String of(Trace trace) {
        Csv csv = new Csv();
        csv.add(List.of(), "kind", "line", "source", "value");
        for (Trace.Step step : trace.steps()) {
            csv.add(List.of(), step.kind().name().toLowerCase(Locale.ROOT), step.line(), step.source(), step.text());
        }
        trace.reports().forEach((name, value) -> csv.add(List.of(), "report", null, name, value));
        return csv.finish();
    }

    /** The grid or the mistakes if they were asked for, and else a row for each option of each situation. */
    public static String of(Strategy strategy) {
        Csv csv = new Csv();
        Strategy.Grid grid = strategy.grid();
        List<Strategy.Mistake> mistakes = strategy.mistakes();
        if (grid != null) {
            csv.add(List.of(grid.x(), grid.y()), "option", "share", "reach");
            for (Strategy.Cell cell : grid.cells()) {
                List<String> place = List.of(grid.xs().get(cell.x()), grid.ys().get(cell.y()));
                csv.add(place, grid.options().get(cell.option()), cell.share(), cell.reach());
            }
        } else if (mistakes != null) {
            Set<String> variables = StrategyLayout.variables(
                    mistakes.stream().map(Strategy.Mistake::situation).toList());
            csv.add(titles(variables), "reach", "usual", "best", "loss", "cost");
            for (Strategy.Mistake mistake : mistakes) {
                Strategy.Situation situation = mistake.situation();
                csv.add(
                        cells(situation, variables),
                        situation.reach(),
                        mistake.usual(),
                        mistake.best(),
                        mistake.loss(),
                        mistake.cost());
            }
        } else {
            Set<String> variables = StrategyLayout.variables(strategy.situations());
            csv.add(titles(variables), "reach", "option", "play", "worth");
            for (Strategy.Situation situation : strategy.situations()) {
                for (Strategy.Option option : situation.options()) {
                    csv.add(
                            cells(situation, variables),
                            situation.reach(),
                            option.option(),
                            option.play(),
                            option.worth());
                }
            }
        }
        return csv.finish();
    }

    /** A row for each piece of a formula. */
    public static String of(Formula formula) {
        Csv csv = new Csv();
        csv.add(List.of(), "report", "status", "checked", "when", "formula");
        for (Formula.Piece piece : formula.pieces()) {
            csv.add(List.of(), formula.report(), formula.status(), formula.checked(), piece.when(), piece.formula());
        }
        if (formula.pieces().isEmpty()) {
            csv.add(List.of(), formula.report(), formula.status(), formula.checked(), null, null);
        }
        return csv.finish();
    }

    private void addAnswers(Sweep sweep) {
        add(sweep.swept(), (Object[])
                "report,by,outcome,method,value,exact,low,high,sd,trials,seed,warnings".split(","));
        for (Run run : sweep.runs()) {
            List<String> point = point(sweep, run);
            if (run.fault() != null) {
                add(joined(point, Collections.nCopies(11, "").toArray()), trouble(run));
            }
            for (Answer answer : run.reports()) {
                addAnswer(joined(point, answer.name(), ""), run, answer);
                for (Group group : answer.groups()) {
                    addAnswer(joined(point, answer.name(), group.label()), run, group.answer());
                }
            }
        }
    }

    private void addAnswer(List<String> subject, Run run, Answer answer) {
        Method method = answer.method();
        boolean simulated = method == Method.SIMULATE;
        Long trials = simulated ? run.trials() : null;
        Long seed = simulated ? run.seed() : null;
        String warnings = (codes(answer) + (simulated ? " " + trouble(run) : "")).strip();
        add(withEstimate(joined(subject, "", method), answer.estimate()), answer.sd(), trials, seed, warnings);
        for (Outcome outcome : answer.distribution()) {
            add(withEstimate(joined(subject, outcome.label(), method), outcome.probability()), "", trials, seed, "");
        }
        if (answer.unlisted() > 0) {
            add(subject, "unlisted", method, answer.unlisted(), "", "", "", "", trials, seed, "");
        }
    }

    private static List<String> withEstimate(List<String> first, @Nullable Estimate estimate) {
        return estimate == null
                ? joined(first, "", "", "", "")
                : joined(first, estimate.value(), estimate.exact(), estimate.low(), estimate.high());
    }

    private void addPoints(Sweep sweep) {
        List<Map<String, String>> table = new ArrayList<>();
        for (Run run : sweep.runs()) {
            Map<String, String> row = new LinkedHashMap<>();
            for (Answer answer : run.reports()) {
                putAnswer(row, answer.name(), answer);
                answer.groups()
                        .forEach(group -> putAnswer(row, answer.name() + "{" + group.label() + "}", group.answer()));
            }
            table.add(row);
        }
        for (Sweep.Difference difference : sweep.differences()) {
            putEstimate(table.get(difference.to()), difference.report() + " change", difference.change());
        }
        Set<String> titles = new LinkedHashSet<>();
        table.forEach(row -> titles.addAll(row.keySet()));
        List<String> header = new ArrayList<>(sweep.swept());
        header.addAll(titles);
        add(header, "trials", "seed", "error");
        for (int i = 0; i < table.size(); i++) {
            Run run = sweep.runs().get(i);
            List<String> cells = point(sweep, run);
            for (String title : titles) {
                cells.add(table.get(i).getOrDefault(title, ""));
            }
            add(cells, run.trials(), run.seed(), trouble(run));
        }
    }

    private static void putAnswer(Map<String, String> row, String name, Answer answer) {
        if (answer.kind() == Answer.Kind.CATEGORY) {
            answer.distribution()
                    .forEach(outcome -> putEstimate(row, name + "[" + outcome.label() + "]", outcome.probability()));
        } else {
            putEstimate(row, name, answer.estimate());
        }
        row.put(name + " method", answer.method().toString());
        if (!answer.warnings().isEmpty()) {
            row.put(name + " warnings", codes(answer));
        }
    }

    private static void putEstimate(Map<String, String> row, String name, @Nullable Estimate estimate) {
        row.put(name, estimate == null ? "" : CsvRows.number(estimate.value()));
        if (estimate != null && estimate.exact() != null) {
            row.put(name + " exact", estimate.exact().toString());
        } else if (estimate != null) {
            row.put(name + " low", CsvRows.number(estimate.low()));
            row.put(name + " high", CsvRows.number(estimate.high()));
        }
    }

    private void addTracks(Sweep sweep) {
        add(sweep.swept(), "track", "by", "at", "going", "mean", "5%", "25%", "median", "75%", "95%");
        for (Run run : sweep.runs()) {
            for (Track track : run.tracks()) {
                for (Track.Point point : track.points()) {
                    Map<Integer, Double> quantiles = point.quantiles();
                    add(
                            point(sweep, run),
                            track.name(),
                            track.axis(),
                            point.at(),
                            point.going(),
                            point.mean(),
                            quantiles.get(5),
                            quantiles.get(25),
                            point.median(),
                            quantiles.get(75),
                            quantiles.get(95));
                }
            }
        }
    }

    /** A spreadsheet would read 1/2 as a date, so a swept value is a decimal wherever that is exact. */
    private static List<String> point(Sweep sweep, Run run) {
        List<String> values = new ArrayList<>();
        sweep.swept().forEach(param -> values.add(Digits.setting(run.params().getOrDefault(param, ""))));
        return values;
    }

    private static String codes(Answer answer) {
        return String.join(
                " ",
                answer.warnings().stream()
                        .map(warning -> warning.code().toString())
                        .distinct()
                        .toList());
    }

    private static String trouble(Run run) {
        KachimeException fault = run.fault();
        return fault != null ? fault.getMessage() : run.interrupted() ? "interrupted" : "";
    }

    private static List<String> titles(Set<String> variables) {
        List<String> titles = new ArrayList<>(List.of("player", "line"));
        titles.addAll(variables);
        return titles;
    }

    private static List<String> cells(Strategy.Situation situation, Set<String> variables) {
        List<String> cells = new ArrayList<>(List.of(situation.player(), Integer.toString(situation.line())));
        variables.forEach(name -> cells.add(situation.sees().getOrDefault(name, "")));
        return cells;
    }

    private void add(List<String> first, @Nullable Object... rest) {
        rows.accept(joined(first, rest));
    }

    private static List<String> joined(List<String> first, @Nullable Object... rest) {
        List<String> cells = new ArrayList<>(first);
        for (Object cell : rest) {
            cells.add(cell instanceof Double number ? CsvRows.number(number) : cell == null ? "" : cell.toString());
        }
        return cells;
    }

    private String finish() {
        rows.flush();
        return text.toString();
    }
}
