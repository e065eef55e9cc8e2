package kachime.render;

import com.fasterxml.jackson.core.io.NumberOutput;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows of CSV in which no cell can be taken for a spreadsheet's formula. */
public final class CsvRows implements Consumer<List<String>> {
    private final CsvWriter csv;
    private final List<String> safe = new ArrayList<>();

    /** Writes to {@code out}. A failure is thrown as an {@link UncheckedIOException}. */
    public CsvRows(Writer out) {
        csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    @Override
    public void accept(List<String> cells) {
        safe.clear();
        for (String cell : cells) {
            safe.add(isFormula(cell) ? "'" + cell : cell);
        }
        csv.writeRecord(safe);
    }

    /** Hands all rows so far to the writer. */
    public void flush() {
        try {
            csv.flush();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A number with all its digits; empty if there is none. */
    static String number(@Nullable Double number) {
        if (number == null || number.isNaN()) {
            return "";
        }
        boolean whole = number == Math.rint(number) && Math.abs(number) <= 1L << 53;
        return whole ? Long.toString(number.longValue()) : NumberOutput.toString(number, true);
    }

    private static boolean isFormula(String cell) {
        if (cell.isEmpty() || "=+-@\t\r".indexOf(cell.charAt(0)) < 0) {
            return false;
        }
        boolean negative = cell.length() > 1 && cell.charAt(0) == '-' && Character.isDigit(cell.charAt(1));
        return !negative || !cell.chars().allMatch(next -> "0123456789./eE-".indexOf(next) >= 0);
    }
}
