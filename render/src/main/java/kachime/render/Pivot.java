package kachime.render;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kachime.answer.Fraction;

/** A table with a row for each value of one thing, and a column for each value of another. */
final class Pivot {
    private final String corner;
    private final Map<String, Map<String, String>> rows = new LinkedHashMap<>();
    private final Set<String> columns = new LinkedHashSet<>();

    Pivot(String corner) {
        this.corner = corner;
    }

    /** Fills a cell. The rows, and the cells of each row, must come in their order. */
    void put(String row, String column, String text) {
        Map<String, String> cells = rows.get(row);
        if (cells == null) {
            cells = new LinkedHashMap<>();
            rows.put(row, cells);
        }
        cells.put(column, text);
        columns.add(column);
    }

    int width() {
        return columns.size();
    }

    Document.Table build() {
        List<String> ordered = orderedColumns();
        TableBuilder table = new TableBuilder().values(corner);
        for (String column : ordered) {
            table.right(column);
        }
        for (Map.Entry<String, Map<String, String>> row : rows.entrySet()) {
            table.row().cell(row.getKey());
            for (String column : ordered) {
                table.cell(row.getValue().getOrDefault(column, "-"));
            }
        }
        return table.build();
    }

    /** No row need have every column, so their order is pieced together: next comes one that no row puts later. */
    private List<String> orderedColumns() {
        List<Deque<String>> waiting = new ArrayList<>();
        Set<List<String>> orders = new HashSet<>();
        for (Map<String, String> cells : rows.values()) {
            if (orders.add(List.copyOf(cells.keySet()))) {
                waiting.add(new ArrayDeque<>(cells.keySet()));
            }
        }
        List<String> left = new ArrayList<>(columns);
        List<String> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            String next = null;
            for (String column : left) {
                if (isFree(column, waiting) && (next == null || isBelow(column, next))) {
                    next = column;
                }
            }
            next = next == null ? left.get(0) : next;
            left.remove(next);
            ordered.add(next);
            for (Deque<String> row : waiting) {
                row.remove(next);
            }
        }
        return ordered;
    }

    private static boolean isFree(String column, List<Deque<String>> waiting) {
        for (Deque<String> row : waiting) {
            if (!column.equals(row.peekFirst()) && row.contains(column)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBelow(String label, String other) {
        try {
            return Fraction.parse(label).compareTo(Fraction.parse(other)) < 0;
        } catch (NumberFormatException notNumbers) {
            return label.equals("false");
        }
    }
}
