package kachime.render.chart;

import java.awt.AWTError;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import kachime.answer.KachimeException;
import kachime.answer.Strategy;
import kachime.answer.Sweep;
import org.jspecify.annotations.Nullable;

/** The way in to charts. Where the chart that was asked for does not fit, a wrong call says what would. */
public final class Charts {
    /** The values of {@code --chart}. */
    public static final List<String> KINDS = List.of("bars", "cumulative", "at-least", "lines", "grid", "paths");

    private Charts() {}

    /** Writes the answers as {@code svg} or {@code png}. With no {@code kind}, it is whichever fits. */
    public static void write(Sweep sweep, String title, @Nullable String kind, String format, OutputStream out)
            throws IOException {
        write(plots(sweep, kind), title, format, out);
    }

    /** Writes the map of the best option as {@code svg} or {@code png}. */
    public static void write(Strategy strategy, String title, @Nullable String kind, String format, OutputStream out)
            throws IOException {
        write(plots(strategy, kind), title, format, out);
    }

    /** Writes the plots as one picture. */
    public static void write(List<Plot> plots, String title, String format, OutputStream out) throws IOException {
        Sheet sheet = new Sheet(title, plots);
        if (format.equals("png")) {
            writePng(sheet, out);
            return;
        }
        SvgCanvas canvas = new SvgCanvas(sheet.width(), sheet.height(), title, false);
        sheet.paint(canvas);
        out.write(canvas.finish().getBytes(StandardCharsets.UTF_8));
    }

    /** The panels of a chart; there is at least one. */
    public static List<Plot> plots(Sweep sweep, @Nullable String kind) {
        ChartKind wanted = ChartKind.of(kind);
        List<Plot> plots = fitting(sweep, wanted, Language.ENGLISH);
        if (plots.isEmpty() && wanted == ChartKind.AUTO) {
            plots = fitting(sweep, ChartKind.BARS, Language.ENGLISH);
        }
        if (plots.isEmpty()) {
            throw Misfit.of(sweep, wanted);
        }
        return plots;
    }

    /** The one panel of a strategy's chart. */
    public static List<Plot> plots(Strategy strategy, @Nullable String kind) {
        ChartKind wanted = ChartKind.of(kind);
        List<Plot> plots = fitting(strategy, Language.ENGLISH);
        if (plots.isEmpty() || (wanted != ChartKind.AUTO && wanted != ChartKind.GRID)) {
            throw KachimeException.wrongCall(
                    null,
                    "the only chart of a strategy is a grid of the best option over two variables",
                    "Name them with --grid, as in --grid hp,boss, and leave out --chart.");
        }
        return plots;
    }

    /** The panels of this kind that the answers allow, perhaps none. By default a lone mean gets none. */
    public static List<Plot> fitting(Sweep sweep, ChartKind kind, Language language) {
        if (sweep.runs().isEmpty()) {
            return List.of();
        }
        boolean tracked = sweep.runs().stream().anyMatch(run -> !run.tracks().isEmpty());
        if (kind == ChartKind.PATHS || (kind == ChartKind.AUTO && tracked)) {
            return TrackPlots.of(sweep, language);
        }
        return sweep.swept().isEmpty()
                ? new RunPlots(sweep.runs().get(0), language).of(kind)
                : new SweepPlots(sweep, language).of(kind);
    }

    /** The strategy's grid, if it has one. */
    public static List<Plot> fitting(Strategy strategy, Language language) {
        Strategy.Grid grid = strategy.grid();
        return grid == null || grid.cells().isEmpty() ? List.of() : List.of(StrategyPlot.of(grid, language));
    }

    /** One panel as an {@code svg} element for a page: it has no background, and its marks have tooltips. */
    public static String inline(Plot plot, int width, Language language, boolean titled) {
        Panel panel = new Panel(plot, width, language, titled);
        SvgCanvas canvas = new SvgCanvas(width, panel.height(), plot.title, true);
        panel.paint(canvas, 0, 0);
        return canvas.finish();
    }

    private static void writePng(Sheet sheet, OutputStream out) throws IOException {
        // Otherwise Java looks for a display whenever DISPLAY is set, though it needs none.
        System.getProperties().putIfAbsent("java.awt.headless", "true");
        PngCanvas canvas;
        try {
            canvas = new PngCanvas(sheet.width(), sheet.height(), Fonts.installed());
        } catch (RuntimeException | LinkageError | InternalError | AWTError noFonts) {
            // Each JDK fails in a way of its own on a machine without fonts.
            throw KachimeException.limit(
                    null,
                    "a PNG needs fonts, and Java finds none on this machine",
                    "Install some (on Debian or Ubuntu, the packages fontconfig, libharfbuzz0b and fonts-noto-cjk),"
                            + " or write SVG, which needs no font here.");
        }
        sheet.paint(canvas);
        canvas.finish(out);
    }
}
