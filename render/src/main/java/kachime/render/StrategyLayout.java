package kachime.render;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Method;
import kachime.answer.Strategy;
import kachime.render.Document.Block;
import kachime.render.Document.Heading;
import kachime.render.Document.Paragraph;

/** Lays out best play: the goal's value, and then a map, the mistakes or the situations, and the short rules. */
final class StrategyLayout {
    private final Strategy strategy;
    private final boolean percent;
    private final List<Block> blocks = new ArrayList<>();

    private StrategyLayout(Strategy strategy) {
        this.strategy = strategy;
        this.percent = strategy.goal().kind() == Answer.Kind.PROBABILITY;
    }

    static List<Block> of(Strategy strategy) {
        StrategyLayout layout = new StrategyLayout(strategy);
        layout.add();
        return layout.blocks;
    }

    private void add() {
        if (!strategy.params().isEmpty()) {
            blocks.add(new Paragraph(Phrases.settings(strategy.params())));
        }
        Answer goal = strategy.goal();
        blocks.add(new Paragraph("Under best play, " + goal.name() + " is " + Phrases.cell(goal) + " ("
                + Phrases.method(goal.method()) + ")."));
        Remarks remarks = new Remarks();
        remarks.add(goal);
        blocks.addAll(remarks.warnings());
        strategy.notes().forEach(note -> blocks.add(new Paragraph("note: " + note)));
        Strategy.Grid grid = strategy.grid();
        if (grid != null) {
            blocks.add(new Heading(grid.player() + " at line " + grid.line() + ": the best option by " + grid.x()
                    + " and " + grid.y()));
            blocks.addAll(OptionMap.of(grid));
        }
        List<Strategy.Mistake> mistakes = strategy.mistakes();
        if (mistakes != null) {
            addMistakes(mistakes);
        }
        if (grid == null && mistakes == null) {
            addSituations();
        }
        strategy.rules().forEach(this::addRule);
    }

    private void addSituations() {
        Map<String, List<Strategy.Situation>> byChoice = new LinkedHashMap<>();
        List<Strategy.Situation> inTextOrder = new ArrayList<>(strategy.situations());
        inTextOrder.sort(Comparator.comparingInt(Strategy.Situation::line));
        for (Strategy.Situation situation : inTextOrder) {
            byChoice.computeIfAbsent(choice(situation), key -> new ArrayList<>())
                    .add(situation);
        }
        byChoice.forEach((choice, situations) -> {
            Set<String> variables = variables(situations);
            TableBuilder table = new TableBuilder();
            variables.forEach(table::values);
            table.right("reach").left("play").left("worth of each option");
            for (Strategy.Situation situation : situations) {
                table.row().cells(values(situation, variables)).cell(reach(situation.reach()));
                table.cell(play(situation)).cell(worths(situation));
            }
            blocks.add(new Heading(choice));
            blocks.add(table.build());
        });
        int shown = strategy.situations().size();
        if (shown == 0) {
            blocks.add(new Paragraph("No situation fits."));
        } else if (strategy.situationCount() > shown) {
            blocks.add(new Paragraph("These are the likeliest " + Digits.count(shown) + " of "
                    + Digits.count(strategy.situationCount(), "situation")
                    + ". For others, use --top, --at or --grid."));
        }
    }

    private void addMistakes(List<Strategy.Mistake> mistakes) {
        if (mistakes.isEmpty()) {
            blocks.add(new Paragraph("The usual play loses nothing in any situation that it reaches."));
        }
        Map<String, List<Strategy.Mistake>> byChoice = new LinkedHashMap<>();
        for (Strategy.Mistake mistake : mistakes) {
            byChoice.computeIfAbsent(choice(mistake.situation()), key -> new ArrayList<>())
                    .add(mistake);
        }
        byChoice.forEach((choice, ofChoice) -> {
            Set<String> variables =
                    variables(ofChoice.stream().map(Strategy.Mistake::situation).toList());
            TableBuilder table = new TableBuilder();
            variables.forEach(table::values);
            table.left("usually").left("best").right("loss").right("reach").right("loss x reach");
            for (Strategy.Mistake mistake : ofChoice) {
                table.row()
                        .cells(values(mistake.situation(), variables))
                        .cell(mistake.usual())
                        .cell(mistake.best());
                table.cell(worth(mistake.loss(), 3))
                        .cell(reach(mistake.situation().reach()))
                        .cell(worth(mistake.cost(), 3));
            }
            blocks.add(new Heading(choice + ": where the usual play loses most"));
            blocks.add(table.build());
        });
    }

    private void addRule(Strategy.Rule rule) {
        blocks.add(new Heading("A short rule for " + rule.player() + " at line " + rule.line() + ", with "
                + rule.leaves() + (rule.leaves() == 1 ? " leaf" : " leaves")));
        blocks.add(new Document.Code(rule.source().lines().toList()));
        TableBuilder table =
                new TableBuilder().left("play").left(strategy.goal().name());
        table.row().cell("best").cell(Phrases.cell(strategy.goal()));
        table.row().cell("usually(" + rule.call() + ")").cell(value(rule.value()));
        Estimate usual = rule.usual();
        if (usual != null) {
            table.row().cell("the game's own usually").cell(value(usual));
        }
        blocks.add(table.build());
    }

    private String value(Estimate estimate) {
        return Phrases.cell(estimate, estimate.exact() == null ? Method.NUMERIC : Method.EXACT, percent);
    }

    private static String choice(Strategy.Situation situation) {
        return situation.player() + " at line " + situation.line();
    }

    static Set<String> variables(List<Strategy.Situation> situations) {
        Set<String> names = new LinkedHashSet<>();
        situations.forEach(situation -> names.addAll(situation.sees().keySet()));
        return names;
    }

    private static List<String> values(Strategy.Situation situation, Set<String> variables) {
        return variables.stream()
                .map(name -> situation.sees().getOrDefault(name, "-"))
                .toList();
    }

    /** A situation in a cycle can arise more than once in a play. */
    private static String reach(double times) {
        return times > 1 + 1e-9 ? Digits.significant(times, 3) + " times" : Digits.significant(100 * times, 3) + "%";
    }

    private static String play(Strategy.Situation situation) {
        StringJoiner text = new StringJoiner(", ");
        for (Strategy.Option option : situation.options()) {
            if (option.play() == 1) {
                return option.option();
            }
            if (option.play() > 0) {
                text.add(option.option() + " " + Digits.significant(100 * option.play(), 4) + "%");
            }
        }
        return text.toString();
    }

    private String worths(Strategy.Situation situation) {
        List<String> worths = new ArrayList<>();
        situation.options().forEach(option -> worths.add(option.option() + ": " + worth(option.worth(), 5)));
        return strategy.situations().size() <= 3 ? String.join(", ", worths) : Phrases.some(worths, ", ");
    }

    private String worth(double worth, int digits) {
        return percent && Double.isFinite(worth)
                ? Digits.significant(100 * worth, digits) + "%"
                : Digits.significant(worth, digits);
    }
}
