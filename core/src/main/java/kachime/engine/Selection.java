package kachime.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import kachime.answer.Answer;
import kachime.text.Folding;
import kachime.tree.Figure;
import kachime.tree.Program;
import kachime.tree.Report;
import kachime.value.Type;

/** The reports and figures that were asked for, and the reports that those figures need. */
final class Selection {
    /** In the order of the text. */
    final List<Report> reports = new ArrayList<>();

    final List<Figure> figures = new ArrayList<>();

    private final Program program;
    private final Set<String> whole = new HashSet<>();
    /** For a list report of which only elements were asked for, their names. */
    private final Map<String, Set<String>> elements = new HashMap<>();

    Selection(Program program, List<String> names) {
        this.program = program;
        if (names.isEmpty()) {
            whole.addAll(program.order());
        }
        for (String name : names) {
            select(Folding.name(name));
        }
        Set<Report> needed = new HashSet<>();
        for (Figure figure : program.figures()) {
            if (whole.contains(figure.name())) {
                figures.add(figure);
                for (Figure.Mean mean : figure.means()) {
                    needed.add(mean.report());
                }
            }
        }
        for (Report report : program.reports()) {
            if (needed.contains(report) || whole.contains(report.name()) || elements.containsKey(report.name())) {
                reports.add(report);
            }
        }
    }

    /** Picks what was asked for from the answers of each report and figure, in the order of the text. */
    List<Answer> pick(Map<String, List<Answer>> answers) {
        List<Answer> picked = new ArrayList<>();
        for (String name : program.order()) {
            List<String> found = new ArrayList<>();
            Set<String> wanted = elements.getOrDefault(name, Set.of());
            for (Answer answer : answers.getOrDefault(name, List.of())) {
                found.add(answer.name());
                if (whole.contains(name) || wanted.contains(answer.name())) {
                    picked.add(answer);
                }
            }
            for (String element : wanted) {
                if (!found.contains(element) && answers.containsKey(name)) {
                    throw Unknown.name("element", element, found);
                }
            }
        }
        return picked;
    }

    private void select(String name) {
        if (program.order().contains(name)) {
            whole.add(name);
            return;
        }
        for (Report report : program.reports()) {
            if (report.value().type() instanceof Type.ListOf && name.startsWith(report.name() + ".")) {
                elements.computeIfAbsent(report.name(), list -> new TreeSet<>()).add(name);
                return;
            }
        }
        throw Unknown.name("report", name, program.order());
    }
}
