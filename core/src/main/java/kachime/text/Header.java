package kachime.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.text.Sheet.Row;
import org.jspecify.annotations.Nullable;

/** Where a column's name stands. Finding it also settles the separator, and where the title ends. */
record Header(Sheet sheet, Row row, int column) {
    private static final int LINES_SEARCHED = 100;

    /** Tries each separator, and takes the one that cuts the row with the name into the most cells. */
    static Header find(String file, String text, String name, Place asked) {
        Header best = null;
        Row widest = null;
        for (char separator : separators(text).toCharArray()) {
            Sheet sheet = new Sheet(file, text, separator);
            List<Row> top = sheet.top(LINES_SEARCHED);
            Header header = in(sheet, top, name);
            if (header != null && (best == null || header.isBetterThan(best, top))) {
                best = header;
            }
            for (Row row : top) {
                widest = widest == null || names(row).size() > names(widest).size() ? row : widest;
            }
        }
        if (best == null) {
            throw missing(file, name, widest, asked);
        }
        best.requireAlone(name);
        return best;
    }

    /** Excel reads a first line such as {@code sep=;} as naming the separator. */
    private static String separators(String text) {
        boolean declared = text.regionMatches(true, 0, "sep=", 0, 4)
                && text.startsWith("\n", 5)
                && ",;\t|".indexOf(text.charAt(4)) >= 0;
        return declared ? text.substring(4, 5) : "\t;,";
    }

    /** The last row with the name before the first number under it, because a title may say the same. */
    private static @Nullable Header in(Sheet sheet, List<Row> rows, String name) {
        Header header = null;
        for (Row row : rows) {
            if (header != null && Notation.isNumber(row.cell(header.column))) {
                break;
            }
            List<Integer> columns = columns(row, name);
            if (!columns.isEmpty() && (header == null || row.width() >= header.row.width())) {
                header = new Header(sheet, row, columns.get(0));
            }
        }
        return header;
    }

    /** A single column counts as cut at commas if it quotes the commas in its cells. */
    private boolean isBetterThan(Header other, List<Row> top) {
        if (row.cells().size() != other.row.cells().size()) {
            return row.cells().size() > other.row.cells().size();
        }
        boolean quotesCommas = false;
        for (Row below : top) {
            if (below.line() > row.line()) {
                if (below.cells().size() > 1) {
                    return false;
                }
                quotesCommas |= below.cell(0).indexOf(',') >= 0;
            }
        }
        return sheet.separator() == ',' && quotesCommas;
    }

    /** The cells that hold the name as it is typed, or else those that differ from it only in case and spaces. */
    private static List<Integer> columns(Row row, String name) {
        List<Integer> same = new ArrayList<>();
        List<Integer> alike = new ArrayList<>();
        String folded = Folding.fold(name);
        String key = key(name);
        for (int i = 0; i < row.cells().size(); i++) {
            String cell = row.cell(i);
            if (!cell.isEmpty() && key(cell).equals(key)) {
                (cell.equals(folded) ? same : alike).add(i);
            }
        }
        return same.isEmpty() ? alike : same;
    }

    private static String key(String name) {
        StringBuilder key = new StringBuilder();
        for (char c : Folding.name(name).toLowerCase(Locale.ROOT).toCharArray()) {
            if (!Character.isWhitespace(c)) {
                key.append(c);
            }
        }
        return key.toString();
    }

    private void requireAlone(String name) {
        List<Integer> columns = columns(row, name);
        if (columns.size() > 1) {
            throw KachimeException.fault(
                    sheet.place(row.line(), columns.get(1)),
                    "row " + row.line() + " names two columns `" + name + "`",
                    "Rename one of them.");
        }
    }

    private static List<String> names(Row row) {
        List<String> names = new ArrayList<>();
        for (String cell : row.cells()) {
            if (!cell.isEmpty() && !Notation.isNumber(cell)) {
                names.add(Spelling.shortened(cell));
            }
        }
        return names;
    }

    private static KachimeException missing(String file, String name, @Nullable Row widest, Place asked) {
        if (widest == null) {
            return KachimeException.fault(asked, "the table `" + file + "` is empty", "Export it again.");
        }
        List<String> names = names(widest);
        String listed = names.isEmpty()
                ? "It has only numbers. Add a first row with the names of the columns."
                : "Row " + widest.line() + " names " + Spelling.list(names)
                        + ". Cells are parted by commas, semicolons or tabs.";
        return KachimeException.fault(
                asked,
                "the table `" + file + "` has no column `" + name + "`",
                Spelling.didYouMean(name, names, listed));
    }
}
