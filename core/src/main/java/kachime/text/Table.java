package kachime.text;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.base.Limits;
import kachime.text.Sheet.Row;
import org.jspecify.annotations.Nullable;

/** Reads a column of numbers from a table as a spreadsheet exports it. Only the title and empty rows are skipped. */
public final class Table {
    static final String TOO_LARGE =
            "Keep only the columns that the game reads, or count equal values and use the counts as weights.";

    private static final Set<String> SUMMARIES =
            Set.of("total", "totals", "grand total", "subtotal", "sum", "average", "mean", "合計", "総計", "小計", "計", "平均");

    /** A text in the column, and the first line on which it stands. */
    private static final class Cell {
        final String text;
        final int line;
        Fraction number = Fraction.ZERO;

        Cell(String text, int line) {
            this.text = text;
            this.line = line;
        }
    }

    private final Header header;
    private final String name;
    private final List<Cell> cells = new ArrayList<>();
    /** Measurements repeat, so each text is read and kept only once. */
    private final List<Cell> distinct = new ArrayList<>();

    private Table(Header header, String name) {
        this.header = header;
        this.name = name;
    }

    /**
     * The numbers under a header.
     *
     * @param asked where the game names the column
     */
    public static List<Fraction> column(String file, byte[] bytes, String name, Place asked) {
        String text = Encodings.decode(file, bytes, name).replace("\r\n", "\n").replace('\r', '\n');
        Table table = new Table(Header.find(file, text, name, asked), name);
        table.gather();
        return table.numbers();
    }

    private Sheet.Rows body() {
        Sheet.Rows rows = header.sheet().from(header.row().line());
        rows.next();
        return rows;
    }

    private void gather() {
        Map<String, Cell> known = new HashMap<>();
        Sheet.Rows rows = body();
        Row first = null;
        Row last = null;
        for (Row row = rows.next(); row != null; row = rows.next()) {
            first = first == null ? row : first;
            last = row;
            requireAligned(row, first);
            if (cells.size() == Limits.TABLE_ROWS) {
                throw KachimeException.limit(
                        place(row.line()), "the table has more than " + Limits.TABLE_ROWS + " rows", TOO_LARGE);
            }
            Cell cell = known.get(row.cell(header.column()));
            if (cell == null) {
                cell = new Cell(row.cell(header.column()), row.line());
                requireNumber(cell);
                known.put(cell.text, cell);
                distinct.add(cell);
            }
            cells.add(cell);
        }
        if (last == null) {
            throw fault(header.row().line(), "the column `" + name + "` has no rows", "Put its numbers under it.");
        }
        refuseSummary(last);
    }

    /** A separator inside a cell shifts those after it. One at the end of every row shifts nothing. */
    private void requireAligned(Row row, Row first) {
        int columns = header.row().cells().size();
        Row longer = row.cells().size() > first.cells().size() ? row : first;
        if (row.width() > columns
                || (longer.cells().size() > columns
                        && row.cells().size() != first.cells().size())) {
            Row wrong = row.width() > columns ? row : longer;
            throw KachimeException.fault(
                    header.sheet().place(wrong.line(), columns),
                    "row " + wrong.line() + " has " + wrong.cells().size() + " cells, but the header has " + columns,
                    "Name every column. Put a cell that holds the separator in quotes, as in `\"1,200\"`.");
        }
    }

    private void requireNumber(Cell cell) {
        if (Notation.isNumber(cell.text)) {
            return;
        }
        if (cell.text.isEmpty()) {
            throw fault(
                    cell.line,
                    "row " + cell.line + " has nothing under `" + name + "`",
                    "Fill in the cell or remove the row. A column that is shorter than the others needs a table of its own.");
        }
        String hint = cells.isEmpty()
                ? "If this row holds units or more names, remove it."
                : "Correct the cell or remove the row.";
        throw fault(cell.line, has(cell) + ", which is not a number", hint);
    }

    private void refuseSummary(Row last) {
        for (String cell : last.cells()) {
            if (cells.size() > 1
                    && SUMMARIES.contains(cell.replace(":", "").strip().toLowerCase(Locale.ROOT))) {
                throw fault(
                        last.line(),
                        "row " + last.line() + " says `" + cell + "`, so it seems to sum up the rows above it",
                        "Remove the row. If it is data like the others, give it another label.");
            }
        }
    }

    private List<Fraction> numbers() {
        requireOneCurrency();
        Notation notation = notation();
        for (Cell cell : distinct) {
            cell.number = Objects.requireNonNull(notation.read(cell.text));
        }
        List<Fraction> numbers = new ArrayList<>(cells.size());
        for (Cell cell : cells) {
            numbers.add(cell.number);
        }
        return numbers;
    }

    private void requireOneCurrency() {
        Cell first = null;
        for (Cell cell : distinct) {
            if (Notation.currency(cell.text) != ' ') {
                first = first == null ? cell : first;
                if (Notation.currency(cell.text) != Notation.currency(first.text)) {
                    throw clash(cell, first, "Use one currency in the whole column.");
                }
            }
        }
    }

    /** What the column itself shows. Only if it has nothing but cells like {@code 1.234} does the rest count. */
    private Notation notation() {
        Cell witness = null;
        Notation notation = null;
        Cell doubtful = null;
        for (Cell cell : distinct) {
            Notation shown = Notation.shownBy(cell.text);
            if (shown == null) {
                boolean worse = cell.text.indexOf(',') >= 0 && (doubtful == null || doubtful.text.indexOf(',') < 0);
                doubtful = worse || (doubtful == null && cell.text.indexOf('.') >= 0) ? cell : doubtful;
            } else if (witness == null) {
                witness = cell;
                notation = shown;
            } else if (shown != notation) {
                throw clash(cell, witness, "Write the whole column with a decimal point, or with a decimal comma.");
            }
        }
        if (notation != null || doubtful == null) {
            return notation != null ? notation : Notation.DECIMAL_POINT;
        }
        notation = notationOfTheRest(doubtful);
        if (notation == null) {
            throw fault(
                    doubtful.line,
                    has(doubtful) + ", where the mark may part thousands or decimals",
                    "Export the numbers without thousands separators. If they are decimals, add a 0 at the end of one.");
        }
        return notation;
    }

    private @Nullable Notation notationOfTheRest(Cell doubtful) {
        Set<Notation> shown = EnumSet.noneOf(Notation.class);
        Sheet.Rows rows = body();
        for (Row row = rows.next(); row != null; row = rows.next()) {
            for (String cell : row.cells()) {
                Notation notation = Notation.shownBy(cell);
                if (notation != null) {
                    shown.add(notation);
                }
            }
        }
        // Commas part the cells where they are not the decimal mark, and semicolons mostly where they are.
        char separator = header.sheet().separator();
        if (separator == ',' || (separator == '\t' && shown.isEmpty() && doubtful.text.indexOf(',') < 0)) {
            shown.add(Notation.DECIMAL_POINT);
        }
        return shown.size() == 1 ? shown.iterator().next() : null;
    }

    private KachimeException clash(Cell cell, Cell earlier, String hint) {
        return fault(cell.line, has(cell) + ", but row " + earlier.line + " has `" + earlier.text + "`", hint);
    }

    private String has(Cell cell) {
        return "row " + cell.line + " has `" + Spelling.shortened(cell.text) + "` under `" + name + "`";
    }

    private KachimeException fault(int line, String problem, String hint) {
        return KachimeException.fault(place(line), problem, hint);
    }

    private Place place(int line) {
        return header.sheet().place(line, header.column());
    }
}
