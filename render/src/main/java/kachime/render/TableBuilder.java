package kachime.render;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Collects a table, and leaves out the columns in which no row has anything. */
final class TableBuilder {
    private final List<String> header = new ArrayList<>();
    private final List<Boolean> right = new ArrayList<>();
    private final List<Integer> ofValues = new ArrayList<>();
    private final List<List<String>> rows = new ArrayList<>();
    private final List<Double> sizes = new ArrayList<>();

    TableBuilder left(String title) {
        header.add(title);
        right.add(false);
        return this;
    }

    TableBuilder right(String title) {
        header.add(title);
        right.add(true);
        return this;
    }

    /** Adds a column of a game's values: numbers stand to the right, and anything else to the left. */
    TableBuilder values(String title) {
        ofValues.add(header.size());
        return right(title);
    }

    /** Starts a row. */
    TableBuilder row() {
        rows.add(new ArrayList<>());
        return this;
    }

    TableBuilder cell(String text) {
        rows.get(rows.size() - 1).add(text);
        return this;
    }

    TableBuilder cells(Collection<String> texts) {
        rows.get(rows.size() - 1).addAll(texts);
        return this;
    }

    /** Gives the row a bar. The largest size in the table gets the whole length. */
    TableBuilder bar(double size) {
        sizes.add(size);
        return this;
    }

    Document.Table build() {
        boolean[] used = new boolean[header.size()];
        for (List<String> row : rows) {
            while (row.size() < used.length) {
                row.add("");
            }
            for (int column = 0; column < used.length; column++) {
                used[column] |= !row.get(column).isEmpty();
            }
            for (int column : ofValues) {
                String value = row.get(column);
                if (!value.isEmpty() && value.charAt(0) != '-' && !Character.isDigit(value.charAt(0))) {
                    right.set(column, false);
                }
            }
        }
        List<List<String>> kept = new ArrayList<>();
        for (List<String> row : rows) {
            kept.add(only(used, row));
        }
        double largest = sizes.isEmpty() ? 0 : Collections.max(sizes);
        List<Double> bars = new ArrayList<>();
        for (double size : sizes) {
            bars.add(largest > 0 ? size / largest : 0);
        }
        return new Document.Table(only(used, header), List.copyOf(kept), only(used, right), List.copyOf(bars));
    }

    private static <T> List<T> only(boolean[] used, List<T> cells) {
        List<T> kept = new ArrayList<>();
        for (int column = 0; column < used.length; column++) {
            if (used[column]) {
                kept.add(cells.get(column));
            }
        }
        return List.copyOf(kept);
    }
}
