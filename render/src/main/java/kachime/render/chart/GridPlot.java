package kachime.render.chart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kachime.answer.Estimate;
import kachime.render.chart.Layer.Box;

/** Draws a comparison over two keys as coloured cells. The first key picks the row, as in a table. */
final class GridPlot {
    private static final int SHADES = 64;
    private static final int KEYS = 5;
    private static final int MOST_TIPS = 2500;

    private GridPlot() {}

    static Plot of(Comparison comparison) {
        // Names need the room that the rows have.
        int rowKey = comparison.numeric(0) && !comparison.numeric(1) ? 1 : 0;
        Axis rows = axis(comparison, rowKey);
        Axis amounts = comparison.axis(false);
        Plot plot = new Plot(
                comparison.title, axis(comparison, 1 - rowKey), comparison.numeric(rowKey) ? rows : rows.reversed());
        Map<String, Integer> ys = places(comparison.values(rowKey));
        Map<String, Integer> xs = places(comparison.values(1 - rowKey));
        Map<Ink, List<Box>> cells = new LinkedHashMap<>();
        for (Comparison.Entry entry : comparison.entries) {
            Estimate estimate = entry.estimate();
            int x = xs.getOrDefault(entry.keys().get(1 - rowKey), 0);
            int y = ys.getOrDefault(entry.keys().get(rowKey), 0);
            Box cell = new Box(x - 0.5, x + 0.5, y - 0.5, y + 0.5);
            if (estimate != null) {
                Ink ink = Ink.ramp(Math.rint(amounts.share(estimate.value()) * SHADES) / SHADES);
                cells.computeIfAbsent(ink, shade -> new ArrayList<>()).add(cell);
                plot.layers.add(
                        new Layer.CellText(cell, Numbers.value(estimate, comparison.percent, 3), ink.contrast()));
            }
            if (comparison.entries.size() <= MOST_TIPS) {
                String tip = Captions.setting(comparison.keys, entry.keys()) + "\n" + comparison.describe(estimate);
                plot.tips.add(new Plot.Tip(cell.x0(), cell.x1(), cell.y0(), cell.y1(), tip));
            }
        }
        cells.forEach((ink, boxes) -> plot.layers.add(0, new Layer.Cells(boxes, ink)));
        for (Axis.Tick tick : amounts.ticks(KEYS)) {
            plot.legend.add(Plot.Key.area(tick.label(), Ink.ramp(amounts.share(tick.value()))));
        }
        plot.note(comparison.language.say("Colour: ", "色: ") + amounts.caption(comparison.language));
        return plot;
    }

    private static Axis axis(Comparison comparison, int key) {
        return Axis.ofNames(
                comparison.keys.get(key),
                comparison.values(key).stream().map(Numbers::label).toList());
    }

    private static Map<String, Integer> places(List<String> values) {
        Map<String, Integer> places = new HashMap<>();
        for (String value : values) {
            places.put(value, places.size());
        }
        return places;
    }
}
