package kachime.render.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kachime.answer.Strategy.Cell;
import kachime.answer.Strategy.Grid;
import kachime.render.chart.Layer.Box;

/** Draws the best option over two variables. A cell is pale where best play often takes another option too. */
final class StrategyPlot {
    private static final double SURE = 0.9;
    private static final int MOST_TIPS = 4000;

    private StrategyPlot() {}

    static Plot of(Grid grid, Language language) {
        Plot plot = new Plot(
                language.say("Best option for " + grid.player(), grid.player() + " の最善手"),
                Axis.ofNames(grid.x(), grid.xs().stream().map(Numbers::label).toList()),
                Axis.ofNames(grid.y(), grid.ys().stream().map(Numbers::label).toList()));
        plot.subtitle = language.say("at the choice on line " + grid.line(), grid.line() + " 行目の選択");
        List<Cell> cells = new ArrayList<>(grid.cells());
        cells.sort(Comparator.comparingInt(Cell::x).thenComparingInt(Cell::y));
        boolean each = cells.size() <= MOST_TIPS;
        Map<Ink, List<Box>> areas = new LinkedHashMap<>();
        for (int start = 0, end; start < cells.size(); start = end) {
            Cell first = cells.get(start);
            end = start + 1;
            while (!each && end < cells.size() && continues(cells.get(end - 1), cells.get(end))) {
                end++;
            }
            Cell last = cells.get(end - 1);
            Box box = new Box(first.x() - 0.5, first.x() + 0.5, first.y() - 0.5, last.y() + 0.5);
            Ink ink = Ink.series(first.option(), grid.options().size());
            areas.computeIfAbsent(first.share() < SURE ? ink.faded(0.55) : ink, shade -> new ArrayList<>())
                    .add(box);
            plot.tips.add(new Plot.Tip(box.x0(), box.x1(), box.y0(), box.y1(), tip(grid, first, last)));
            if (each) {
                plot.layers.add(new Layer.CellText(
                        box, grid.options().get(first.option()), first.share() < SURE ? Ink.TEXT : ink.contrast()));
            }
        }
        areas.forEach((ink, boxes) -> plot.layers.add(0, new Layer.Cells(boxes, ink)));
        for (int i = 0; i < grid.options().size(); i++) {
            plot.legend.add(Plot.Key.area(
                    grid.options().get(i), Ink.series(i, grid.options().size())));
        }
        if (cells.stream().anyMatch(cell -> cell.share() < SURE)) {
            plot.note(language.say(
                    "Pale: taken most often, but less than 90% of the time.", "薄い色: 最も多く選ぶ手ですが、その割合は 90% 未満です。"));
        }
        if (cells.size() < (long) grid.xs().size() * grid.ys().size()) {
            plot.note(language.say("Blank: this never arises.", "空白: 起こらない状況です。"));
        }
        return plot;
    }

    /** In a large grid, like cells above each other are drawn as one. */
    private static boolean continues(Cell below, Cell cell) {
        return cell.x() == below.x()
                && cell.y() == below.y() + 1
                && cell.option() == below.option()
                && (cell.share() < SURE) == (below.share() < SURE);
    }

    private static String tip(Grid grid, Cell first, Cell last) {
        String ys = grid.ys().get(first.y())
                + (first == last ? "" : " – " + grid.ys().get(last.y()));
        String share = first == last && first.share() < 1 ? " (" + Numbers.percent(first.share(), 3) + ")" : "";
        return grid.x() + " = " + grid.xs().get(first.x()) + ", " + grid.y() + " = " + ys + "\n"
                + grid.options().get(first.option()) + share;
    }
}
