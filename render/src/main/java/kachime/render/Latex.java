package kachime.render;

import java.util.List;
import java.util.StringJoiner;
import kachime.answer.Formula;

/** A document as a piece of LaTeX to include. It needs no package, except that formulas need amsmath. */
public final class Latex extends Spelling {
    private static final int BAR_POINTS = 80;

    private Latex() {}

    /** Spells a document. */
    public static String of(Document document) {
        return new Latex().spell(document);
    }

    @Override
    void heading(String text) {
        out.append("\\subsubsection*{").append(escaped(text)).append("}\n");
    }

    @Override
    void paragraph(String text) {
        out.append(escaped(text)).append('\n');
    }

    @Override
    void notice(String label, String text) {
        out.append("\\textbf{")
                .append(label)
                .append(":} ")
                .append(escaped(text))
                .append('\n');
    }

    /** Not {@code verbatim}, which a game's text could end. */
    @Override
    void code(List<String> lines) {
        out.append("\\begin{flushleft}\\ttfamily\n");
        lines.forEach(line ->
                out.append("\\mbox{").append(escaped(line).replace(' ', '~')).append("}\\par\n"));
        out.append("\\end{flushleft}\n");
    }

    @Override
    void equation(Formula formula) {
        out.append("\\[\n\\text{").append(escaped(formula.report())).append("} = ");
        if (formula.pieces().size() == 1 && formula.pieces().get(0).when().equals("true")) {
            out.append(formula.pieces().get(0).formulaLatex());
        } else {
            StringJoiner cases = new StringJoiner(" \\\\\n", "\\begin{cases}\n", "\n\\end{cases}");
            formula.pieces().forEach(piece -> cases.add(piece.formulaLatex() + " & \\text{if } " + piece.whenLatex()));
            out.append(cases);
        }
        out.append("\n\\]\n");
    }

    @Override
    void table(Document.Table table) {
        boolean bars = !table.bars().isEmpty();
        out.append("\\begin{tabular}{");
        table.right().forEach(right -> out.append(right ? 'r' : 'l'));
        out.append(bars ? "l" : "").append("}\n\\hline\n");
        row(table.header(), bars ? " &" : "");
        out.append("\\hline\n");
        for (int row = 0; row < table.rows().size(); row++) {
            row(
                    table.rows().get(row),
                    bars ? " & \\rule{" + Math.round(BAR_POINTS * table.bars().get(row)) + "pt}{1ex}" : "");
        }
        out.append("\\hline\n\\end{tabular}\n");
    }

    private void row(List<String> cells, String bar) {
        out.append(String.join(" & ", cells.stream().map(Latex::escaped).toList()))
                .append(bar)
                .append(" \\\\\n");
    }

    private static String escaped(String text) {
        StringBuilder safe = new StringBuilder();
        for (char next : printable(text).toCharArray()) {
            safe.append(
                    switch (next) {
                        case '\\' -> "\\textbackslash{}";
                        case '~' -> "\\textasciitilde{}";
                        case '^' -> "\\textasciicircum{}";
                        case '<' -> "\\textless{}";
                        case '>' -> "\\textgreater{}";
                        case '|' -> "\\textbar{}";
                        case '±' -> "$\\pm$";
                        case '&', '%', '$', '#', '_', '{', '}' -> "\\" + next;
                        // After a row's end, these would be read as its options.
                        case '[', ']', '*' -> "{" + next + "}";
                        default -> String.valueOf(next);
                    });
        }
        return safe.toString();
    }
}
