package kachime.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import org.jspecify.annotations.Nullable;

/**
 * A table's text, cut into cells at one separator.
 *
 * @param name stands for the file in errors
 */
record Sheet(String name, String text, char separator) {
    private static final int LONGEST_TOP = 500_000;

    /** A row that is not empty, with its cells folded, and the line on which it starts. */
    record Row(int line, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        /** The number of cells up to the last that is not empty. */
        int width() {
            int width = cells.size();
            while (width > 0 && cells.get(width - 1).isEmpty()) {
                width--;
            }
            return width;
        }
    }

    /** Reads the rows one at a time, so that only the wanted column is ever kept. */
    final class Rows {
        private final Iterator<CsvRecord> records;
        private final int skipped;
        private int nextLine;

        private Rows(int firstLine) {
            skipped = firstLine - 1;
            nextLine = firstLine;
            records = CsvReader.builder()
                    .fieldSeparator(separator)
                    .skipEmptyLines(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .trimWhitespacesAroundQuotes(separator != '\t')
                    .allowUnclosedQuote(false)
                    .ofCsvRecord(text.substring(startOf(firstLine)))
                    .iterator();
        }

        /** The next row that is not empty, or null at the end. */
        @Nullable
        Row next() {
            try {
                while (records.hasNext()) {
                    Row row = row(records.next());
                    if (row.width() > 0) {
                        return row;
                    }
                }
                return null;
            } catch (CsvParseException broken) {
                throw KachimeException.fault(
                        place(nextLine, 0),
                        "row " + nextLine + " cannot be cut into cells: its quotes do not match, or it is too long",
                        "A cell in quotes starts and ends with `\"`, and doubles each one inside. Export the table again.");
            }
        }

        private Row row(CsvRecord record) {
            List<String> cells = new ArrayList<>(record.getFieldCount());
            int line = skipped + (int) record.getStartingLineNumber();
            nextLine = line + 1;
            for (String field : record.getFields()) {
                cells.add(Folding.fold(field));
                for (int at = field.indexOf('\n'); at >= 0; at = field.indexOf('\n', at + 1)) {
                    nextLine++;
                }
            }
            return new Row(line, cells);
        }
    }

    /** The rows from a line on. A stray quote is an error, as it could swallow rows. */
    Rows from(int line) {
        return new Rows(line);
    }

    /** The rows that start on the first so many lines, as far as they can be read at this separator. */
    List<Row> top(int lines) {
        List<Row> top = new ArrayList<>();
        Sheet head = new Sheet(name, text.substring(0, Math.min(startOf(lines + 1), LONGEST_TOP)), separator);
        for (int line = 1; line <= lines; line++) {
            Rows rows = head.from(line);
            try {
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    top.add(row);
                }
                break;
            } catch (KachimeException broken) {
                // A title need not keep the rules for quotes.
                line = rows.nextLine;
            }
        }
        return top;
    }

    /** The place of a cell, or the end of the line if the cell is not on it. */
    Place place(int line, int column) {
        int start = startOf(line);
        int end = text.indexOf('\n', start);
        String shown = text.substring(start, end < 0 ? text.length() : end);
        int at = 0;
        boolean quoted = false;
        for (int passed = 0; passed < column && at < shown.length(); at++) {
            quoted ^= shown.charAt(at) == '"';
            passed += !quoted && shown.charAt(at) == separator ? 1 : 0;
        }
        return new Place(name, line, shown.codePointCount(0, at) + 1, shown);
    }

    private int startOf(int line) {
        int start = 0;
        for (int passed = 1; passed < line && start < text.length(); passed++) {
            int end = text.indexOf('\n', start);
            start = end < 0 ? text.length() : end + 1;
        }
        return start;
    }
}
