package kachime.web.worker;

import java.util.List;
import kachime.Game;
import kachime.answer.Formula;
import kachime.answer.KachimeException;
import kachime.answer.Strategy;
import kachime.answer.Sweep;
import kachime.answer.Trace;
import kachime.render.Csv;
import kachime.render.Json;
import kachime.render.chart.Charts;
import kachime.render.chart.Plot;
import kachime.render.html.HtmlReport;
import org.jspecify.annotations.Nullable;

/** What a command gave, ready to be written in any format. */
sealed interface Result {
    /** The name of the command. */
    String command();

    String json();

    String csv(boolean distributions);

    String html(Game game, String commandLine, @Nullable String chart);

    default List<Plot> plots(@Nullable String chart) {
        throw KachimeException.wrongCall(null, "a " + command() + " has no chart", "Ask for json, csv or html.");
    }

    record OfRun(Sweep sweep) implements Result {
        @Override
        public String command() {
            return "run";
        }

        @Override
        public String json() {
            return Json.of(sweep);
        }

        @Override
        public String csv(boolean distributions) {
            return Csv.of(sweep, distributions);
        }

        @Override
        public String html(Game game, String commandLine, @Nullable String chart) {
            return HtmlReport.of(game, commandLine, sweep, chart);
        }

        @Override
        public List<Plot> plots(@Nullable String chart) {
            return Charts.plots(sweep, chart);
        }
    }

    record OfTrace(Trace trace) implements Result {
        @Override
        public String command() {
            return "trace";
        }

        @Override
        public String json() {
            return Json.of(trace);
        }

        @Override
        public String csv(boolean distributions) {
            return Csv.of(trace);
        }

        @Override
        public String html(Game game, String commandLine, @Nullable String chart) {
            return HtmlReport.of(game, commandLine, trace, chart);
        }
    }

    record OfStrategy(Strategy strategy) implements Result {
        @Override
        public String command() {
            return "strategy";
        }

        @Override
        public String json() {
            return Json.of(strategy);
        }

        @Override
        public String csv(boolean distributions) {
            return Csv.of(strategy);
        }

        @Override
        public String html(Game game, String commandLine, @Nullable String chart) {
            return HtmlReport.of(game, commandLine, strategy, chart);
        }

        @Override
        public List<Plot> plots(@Nullable String chart) {
            return Charts.plots(strategy, chart);
        }
    }

    record OfFormula(Formula formula) implements Result {
        @Override
        public String command() {
            return "formula";
        }

        @Override
        public String json() {
            return Json.of(formula);
        }

        @Override
        public String csv(boolean distributions) {
            return Csv.of(formula);
        }

        @Override
        public String html(Game game, String commandLine, @Nullable String chart) {
            return HtmlReport.of(game, commandLine, formula, chart);
        }
    }
}
