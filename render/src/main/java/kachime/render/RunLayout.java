package kachime.render;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Group;
import kachime.answer.Method;
import kachime.answer.Outcome;
import kachime.answer.Run;
import kachime.answer.Track;
import kachime.render.Document.Block;
import kachime.render.Document.Heading;
import kachime.render.Document.Notice;
import kachime.render.Document.Paragraph;
import org.jspecify.annotations.Nullable;

/** Lays out one run: a table of the answers, their warnings, and then each answer's details. */
final class RunLayout {
    private static final int WIDEST_GRID = 12;
    private static final int MOST_HISTOGRAMS = 4;
    private static final int TRACK_ROWS = 20;

    private final List<Block> blocks = new ArrayList<>();
    private final boolean atLength;

    private RunLayout(boolean atLength) {
        this.atLength = atLength;
    }

    static List<Block> of(Run run, boolean atLength) {
        RunLayout layout = new RunLayout(atLength);
        layout.add(run);
        return layout.blocks;
    }

    private void add(Run run) {
        if (!run.params().isEmpty()) {
            blocks.add(new Paragraph(Phrases.settings(run.params())));
        }
        if (run.interrupted()) {
            blocks.add(new Notice("interrupted", "these are the answers so far, from fewer trials than were planned."));
        }
        blocks.add(summary(run.reports()));
        Remarks remarks = new Remarks();
        for (Answer answer : run.reports()) {
            remarks.add(answer);
        }
        blocks.addAll(remarks.warnings());
        String effort = effort(run);
        if (!effort.isEmpty()) {
            blocks.add(new Paragraph(effort));
        }
        blocks.addAll(remarks.notes());
        List<Answer> answers = run.reports();
        for (int first = 0, end; first < answers.size(); first = end) {
            String report = report(answers.get(first));
            end = first + 1;
            while (end < answers.size() && report(answers.get(end)).equals(report)) {
                end++;
            }
            addDetails(answers.subList(first, end), run.trials());
        }
        for (Track track : run.tracks()) {
            addTrack(track);
        }
    }

    /** The name of an answer's report, which for an element of a list is that of the list. */
    private static String report(Answer answer) {
        int dot = answer.name().indexOf('.');
        return dot < 0 ? answer.name() : answer.name().substring(0, dot);
    }

    /** Adds the details of one report. A long list of numbers gets one table, and not a histogram for each. */
    private void addDetails(List<Answer> elements, @Nullable Long trials) {
        boolean brief = !atLength
                && elements.size() > MOST_HISTOGRAMS
                && elements.get(0).kind() == Answer.Kind.NUMBER;
        if (brief) {
            TableBuilder table = Spreads.titled(new TableBuilder().left("report"));
            for (Answer element : elements) {
                table.row().cell(element.name()).cells(Spreads.cells(element));
            }
            blocks.add(new Heading(report(elements.get(0))));
            blocks.add(table.build());
        }
        for (Answer element : elements) {
            if (!brief) {
                addSpread(element, trials);
            }
            addGroups(element);
        }
    }

    private static Block summary(List<Answer> answers) {
        Set<String> backings = new LinkedHashSet<>();
        for (Answer answer : answers) {
            backings.add(Phrases.backingTitle(answer.method()));
        }
        TableBuilder table = new TableBuilder().left("report").left("answer").left("method");
        table.left(String.join(" or ", backings));
        for (Answer answer : answers) {
            table.row().cell(Phrases.title(answer)).cell(headline(answer));
            table.cell(Phrases.method(answer.method())).cell(Phrases.backing(answer));
        }
        return table.build();
    }

    private static String headline(Answer answer) {
        Estimate estimate = answer.estimate();
        if (estimate == null) {
            return answer.distribution().isEmpty() ? "undefined" : "see below";
        }
        String value = Digits.value(answer);
        if (answer.kind() == Answer.Kind.NUMBER) {
            return isSure(answer) ? value : "mean " + value;
        }
        String odds = answer.kind() == Answer.Kind.PROBABILITY ? Digits.odds(estimate) : "";
        return odds.isEmpty() ? value : value + " (" + odds + ")";
    }

    private static boolean isSure(Answer answer) {
        Double sd = answer.sd();
        return answer.method() == Method.EXACT && sd != null && sd == 0;
    }

    private static String effort(Run run) {
        StringJoiner text = new StringJoiner("; ");
        Long states = run.states();
        if (states != null) {
            text.add(Digits.count(states, "state"));
        }
        Long trials = run.trials();
        if (trials != null) {
            text.add(Digits.count(trials, "trial") + " with seed " + run.seed());
        }
        return text.toString();
    }

    private void addSpread(Answer answer, @Nullable Long trials) {
        boolean listed = !answer.distribution().isEmpty() || !answer.histogram().isEmpty();
        if (answer.kind() == Answer.Kind.PROBABILITY || isSure(answer) || (!listed && answer.sd() == null)) {
            return;
        }
        blocks.add(new Heading(Phrases.title(answer)));
        String spread = Spreads.sentence(answer);
        if (!spread.isEmpty()) {
            blocks.add(
                    new Paragraph(listed ? spread : spread + "; --distribution tries for the chance of each value."));
        }
        if (listed) {
            blocks.addAll(Histogram.of(answer, trials, atLength));
        }
    }

    private void addGroups(Answer answer) {
        if (answer.groups().isEmpty()) {
            return;
        }
        List<String> titles = Phrases.byTitles(answer);
        blocks.add(new Heading(Phrases.title(answer) + " by " + String.join(" and ", titles)));
        if (answer.kind() == Answer.Kind.CATEGORY) {
            blocks.add(categoriesByGroup(answer, titles));
            return;
        }
        if (titles.size() == 2) {
            Pivot grid = new Pivot(titles.get(0) + " \\ " + titles.get(1));
            for (Group group : answer.groups()) {
                grid.put(group.parts().get(0), group.parts().get(1), Phrases.cell(group.answer()));
            }
            if (grid.width() <= WIDEST_GRID) {
                blocks.add(grid.build());
                return;
            }
        }
        TableBuilder table = new TableBuilder();
        for (String title : titles) {
            table.values(title);
        }
        table.left("answer").left(Phrases.backingTitle(answer.method()));
        for (Group group : answer.groups()) {
            table.row().cells(group.parts()).cell(headline(group.answer())).cell(Phrases.backing(group.answer()));
        }
        blocks.add(table.build());
    }

    private static Block categoriesByGroup(Answer answer, List<String> titles) {
        Pivot table = new Pivot(String.join(", ", titles));
        for (Group group : answer.groups()) {
            for (Outcome outcome : group.answer().distribution()) {
                table.put(
                        group.label(),
                        outcome.label(),
                        Phrases.cell(outcome.probability(), group.answer().method(), true));
            }
        }
        return table.build();
    }

    private void addTrack(Track track) {
        blocks.add(new Heading(track.name() + " by " + track.axis()));
        TableBuilder table =
                new TableBuilder().right(track.axis()).right("going").right("mean");
        table.right("5%").right("25%").right("median").right("75%").right("95%");
        int count = track.points().size();
        int rows = Math.min(count, TRACK_ROWS);
        for (int row = 0; row < rows; row++) {
            Track.Point point = track.points().get(rows == 1 ? 0 : row * (count - 1) / (rows - 1));
            table.row().cell(Digits.significant(point.at(), 6)).cell(Digits.percent(point.going(), 1));
            table.cell(Digits.significant(point.mean(), 3));
            for (int percent : new int[] {5, 25, 50, 75, 95}) {
                double value =
                        percent == 50 ? point.median() : point.quantiles().getOrDefault(percent, Double.NaN);
                table.cell(Digits.significant(value, 3));
            }
        }
        blocks.add(table.build());
    }
}
