package kachime.cli;

import java.io.File;
import java.io.IOException;
import kachime.Game;
import kachime.Question;
import kachime.answer.Formula;
import kachime.answer.Outline;
import kachime.answer.Run;
import kachime.answer.Strategy;
import kachime.answer.Sweep;
import kachime.answer.Trace;
import kachime.render.Commands;
import kachime.render.Csv;
import kachime.render.Digits;
import kachime.render.Document;
import kachime.render.Json;
import kachime.render.Latex;
import kachime.render.Markdown;
import kachime.render.PlainText;
import kachime.render.chart.Charts;
import kachime.render.html.HtmlReport;

/** Writes what came back in the format that was asked for. */
final class Presenter {
    private final Game game;
    private final Call call;
    private final Format format;
    private final Destination out;
    private final ProgressLine progress;

    Presenter(Game game, Call call, Format format, Destination out, ProgressLine progress) {
        this.game = game;
        this.call = call;
        this.format = format;
        this.out = out;
        this.progress = progress;
    }

    void show(Sweep sweep, Question question) throws IOException {
        progress.clear();
        boolean distributions = call.has(Option.DISTRIBUTION);
        switch (format) {
            case JSON -> out.write(Json.of(sweep));
            case CSV -> out.write(Csv.of(sweep, distributions));
            case HTML -> out.write(HtmlReport.of(game, command(seeded(question, sweep)), sweep, Questions.chart(call)));
            case SVG, PNG -> Charts.write(sweep, title(), Questions.chart(call), format.toString(), out.stream());
            default -> spell(Document.of(sweep, distributions));
        }
    }

    void show(Trace trace, Question question) throws IOException {
        progress.clear();
        Long seed = trace.seed();
        switch (format) {
            case JSON -> out.write(Json.of(trace));
            case CSV -> out.write(Csv.of(trace));
            case HTML ->
                out.write(HtmlReport.of(game, command(seed == null ? question : question.seed(seed)), trace, null));
            default -> spell(Document.of(trace));
        }
    }

    void show(Strategy strategy, Question question) throws IOException {
        progress.clear();
        switch (format) {
            case JSON -> out.write(Json.of(strategy));
            case CSV -> out.write(Csv.of(strategy));
            case HTML -> out.write(HtmlReport.of(game, command(question), strategy, Questions.chart(call)));
            case SVG, PNG -> Charts.write(strategy, title(), Questions.chart(call), format.toString(), out.stream());
            default -> spell(Document.of(strategy));
        }
    }

    void show(Formula formula, Question question) throws IOException {
        progress.clear();
        switch (format) {
            case JSON -> out.write(Json.of(formula));
            case CSV -> out.write(Csv.of(formula));
            case HTML ->
                out.write(HtmlReport.of(
                        game, command(question) + " --over " + Commands.quoted(formula.over()), formula, null));
            default -> spell(Document.of(formula));
        }
    }

    void show(Outline outline) throws IOException {
        String players = outline.players().isEmpty()
                ? ""
                : Digits.count(outline.players().size(), "player") + ", ";
        out.write(
                format == Format.JSON
                        ? Json.of(outline)
                        : game.name() + ": ok (" + Digits.count(outline.params().size(), "param") + ", " + players
                                + Digits.count(outline.reports().size(), "report") + ")\n");
    }

    private void spell(Document document) throws IOException {
        out.write(
                format == Format.MARKDOWN
                        ? Markdown.of(document)
                        : format == Format.LATEX ? Latex.of(document) : PlainText.of(document));
    }

    private String title() {
        return call.command == Command.EVAL
                ? call.operand()
                : new File(game.name()).getName().replaceFirst("\\.game$", "");
    }

    private String command(Question question) {
        String chart = Questions.chart(call);
        String line = Commands.line(call.command.toString(), call.operand(), question);
        return chart == null || chart.equals("paths") ? line : line + " --chart " + chart;
    }

    /** A seed that was drawn must be named, or the command would not give the same digits. */
    private static Question seeded(Question question, Sweep sweep) {
        for (Run run : sweep.runs()) {
            Long seed = run.seed();
            if (seed != null) {
                return question.seed(seed);
            }
        }
        return question;
    }
}
