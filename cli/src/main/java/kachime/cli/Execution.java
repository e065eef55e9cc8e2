package kachime.cli;

import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kachime.Control;
import kachime.Game;
import kachime.Question;
import kachime.answer.Formula;
import kachime.answer.KachimeException;
import kachime.answer.Outline;
import kachime.answer.Run;
import kachime.answer.Sweep;
import kachime.answer.Trace;
import kachime.render.Commands;
import kachime.render.CsvRows;
import kachime.render.Errors;
import kachime.render.Json;
import kachime.render.Width;
import org.jspecify.annotations.Nullable;

/** One command from its call to its written answer. */
final class Execution {
    private static final int FAULTS_SHOWN = 3;
    private static final int LARGEST_INPUT = 64 << 20;
    private static final int SITUATIONS_FOR_PROGRAMS = 10_000;

    private final Call call;
    private final Streams streams;
    private final Control control;
    private final Format format;
    private final ProgressLine progress;

    Execution(Call call, Streams streams, Control control) {
        this.call = call;
        this.streams = streams;
        this.control = control;
        this.format = Format.of(call);
        this.progress = new ProgressLine(streams);
    }

    /** Returns the exit status. */
    int run() throws IOException {
        Question question = Questions.of(call);
        checkOutputs();
        if (streams.errorsAreWatched()) {
            control.onProgress(progress);
        }
        try (Destination out = Destination.open(call.value(Option.OUTPUT), streams.out())) {
            int status = call.command == Command.EXAMPLES ? examples(out) : ask(load(), question, out);
            out.finish();
            return status;
        } catch (KachimeException error) {
            progress.clear();
            streams.err().print(Errors.text(error, traceCommand(Map.of())));
            return Main.status(error);
        } finally {
            progress.clear();
        }
    }

    private void checkOutputs() {
        boolean listing = call.command == Command.CHECK || call.command == Command.EXAMPLES;
        if (listing
                ? format != Format.TEXT && format != Format.JSON
                : format.isPicture() && !Option.CHART.belongsTo(call.command)) {
            throw Words.wrong(
                    call.command + " has no format " + format,
                    listing ? "It writes text or json." : "It writes text, json, csv, markdown, latex or html.");
        }
        if (format == Format.PNG && !call.has(Option.OUTPUT) && streams.outputIsWatched()) {
            throw Words.wrong("a PNG cannot be shown on a terminal", "Add --output chart.png.");
        }
        String answer = call.value(Option.OUTPUT);
        String rows = call.value(Option.EACH_TRIAL);
        if (isSameFile(answer, rows)) {
            throw Words.wrong("--output and --each-trial name the same file", "Give each its own.");
        }
        if (call.command.operand.equals("FILE")
                && new File(call.operand()).isFile()
                && (isSameFile(call.operand(), answer) || isSameFile(call.operand(), rows))) {
            throw Words.wrong("the answer would replace the game " + call.operand(), "Name another file.");
        }
    }

    private static boolean isSameFile(@Nullable String one, @Nullable String other) {
        try {
            return one != null
                    && other != null
                    && new File(one).getCanonicalFile().equals(new File(other).getCanonicalFile());
        } catch (IOException unreadable) {
            return false;
        }
    }

    private Game load() throws IOException {
        String operand = call.operand();
        if (call.command == Command.EVAL) {
            return Game.expression(operand, Path.of(""));
        }
        if (operand.equals("-")) {
            return Game.load("<stdin>", streams.in().readNBytes(LARGEST_INPUT), Path.of(""));
        }
        File file = new File(operand);
        if (file.exists() && !file.isDirectory()) {
            return Game.load(Path.of(operand));
        }
        boolean hasOwn = new File(operand + ".game").isFile();
        if (Game.examples().containsKey(operand)) {
            if (hasOwn) {
                streams.err()
                        .println("kachime: note: this is the bundled " + operand + "; for your file, write " + operand
                                + ".game");
            }
            return Game.example(operand);
        }
        if (!hasOwn && !file.exists()) {
            throw Words.wrong(
                    "there is no file " + Commands.quoted(operand),
                    similarFile(file) + "For the bundled games, see kachime examples.");
        }
        return Game.load(Path.of(hasOwn ? operand + ".game" : operand));
    }

    private static String withoutExtension(String name) {
        return name.endsWith(".game") ? name.substring(0, name.length() - ".game".length()) : name;
    }

    private static String similarFile(File file) {
        List<String> known = new ArrayList<>();
        String[] neighbours = file.getAbsoluteFile().getParentFile().list();
        for (String name : neighbours == null ? new String[0] : neighbours) {
            if (name.endsWith(".game")) {
                known.add(name);
            }
        }
        String beside = Words.didYouMean(file.getName(), known.toArray());
        String bare = withoutExtension(file.getName());
        if (beside.isEmpty() && Game.examples().containsKey(bare)) {
            return "The bundled game of that name is just " + bare + ". ";
        }
        return beside.isEmpty()
                ? Words.didYouMean(bare, Game.examples().keySet().toArray())
                : beside;
    }

    private int examples(Destination out) throws IOException {
        if (!call.operand().isEmpty()) {
            out.write(Game.example(withoutExtension(call.operand())).text());
        } else if (format == Format.JSON) {
            out.write(Json.ofExamples(Game.examples()));
        } else {
            int width = Game.examples().keySet().stream()
                    .mapToInt(String::length)
                    .max()
                    .orElse(0);
            StringBuilder list = new StringBuilder();
            Game.examples().forEach((name, line) -> list.append(Width.left(name, width + 2))
                    .append(line)
                    .append('\n'));
            out.write(list.toString());
        }
        return Main.ANSWERED;
    }

    private int ask(Game game, Question question, Destination out) throws IOException {
        streams.workBegins();
        Presenter presenter = new Presenter(game, call, format, out, progress);
        switch (call.command) {
            case TRACE -> {
                return trace(game, question, presenter);
            }
            case STRATEGY -> {
                boolean many = (format == Format.JSON || format == Format.CSV) && !call.has(Option.TOP);
                presenter.show(
                        game.strategy(many ? question.top(SITUATIONS_FOR_PROGRAMS) : question, control), question);
            }
            case FORMULA -> presenter.show(formula(game, question), question);
            case CHECK -> presenter.show(game.check(question));
            default -> {
                return answer(game, forChart(question), presenter);
            }
        }
        return Main.ANSWERED;
    }

    private int trace(Game game, Question question, Presenter presenter) throws IOException {
        Trace trace = game.trace(question, control);
        presenter.show(trace, question);
        KachimeException failure = trace.ending() != Trace.Ending.CUT_OFF
                ? trace.fault()
                : KachimeException.limit(
                        null,
                        "the play did not end within the limit on steps",
                        "Check that its loops can end, or allow more with --max-steps.");
        if (failure == null) {
            return Main.ANSWERED;
        }
        streams.err().print(Errors.text(failure, null));
        return Main.status(failure);
    }

    /** A chart of one run shows distributions, so it needs them. */
    private Question forChart(Question question) {
        String chart = Questions.chart(call);
        if (chart != null && !chart.equals("paths") && !format.isPicture() && format != Format.HTML) {
            streams.err().println("kachime: note: to draw the chart, add --output chart.svg, chart.png or report.html");
        }
        boolean needed = chart == null
                ? format.isPicture() && !question.sweeps()
                : List.of("bars", "cumulative", "at-least").contains(chart);
        return needed ? question.withDistributions() : question;
    }

    private int answer(Game game, Question question, Presenter presenter) throws IOException {
        String rowsFile = call.value(Option.EACH_TRIAL);
        Sweep sweep = rowsFile == null ? game.sweep(question, control) : sweepWithRows(game, question, rowsFile);
        if (!"-".equals(rowsFile) || call.has(Option.OUTPUT)) {
            presenter.show(sweep, question);
        }
        int status = Main.ANSWERED;
        int faults = 0;
        for (Run run : sweep.runs()) {
            KachimeException fault = run.fault();
            if (fault != null && faults++ < FAULTS_SHOWN) {
                Map<String, String> point = new LinkedHashMap<>(run.params());
                point.keySet().retainAll(sweep.swept());
                String named = point.toString();
                streams.err().print(Errors.text(fault, traceCommand(point)));
                streams.err().println("  This was at the point " + named.substring(1, named.length() - 1) + ".");
                status = status == Main.ANSWERED ? Main.status(fault) : status;
            }
        }
        if (sweep.interrupted() && !control.cancelled()) {
            streams.err().println("kachime: error: the time limit was reached, so this is only the answer so far");
            return Main.LIMIT;
        }
        return sweep.interrupted() ? Main.INTERRUPTED : status;
    }

    private Sweep sweepWithRows(Game game, Question question, String file) throws IOException {
        try (Destination destination = Destination.open(file, streams.out())) {
            CsvRows rows = new CsvRows(
                    new BufferedWriter(new OutputStreamWriter(destination.stream(), StandardCharsets.UTF_8), 1 << 16));
            Sweep sweep = game.sweep(question, control.onTrial(rows));
            rows.flush();
            destination.finish();
            return sweep;
        }
    }

    private Formula formula(Game game, Question question) {
        Outline outline = game.outline();
        List<String> params = outline.params().stream().map(Outline.Param::name).toList();
        List<String> reports = call.values(Option.REPORT).isEmpty() ? outline.reports() : call.values(Option.REPORT);
        String over = call.value(Option.OVER);
        if (over == null && params.size() != 1) {
            throw Words.wrong(
                    "formula needs --over PARAM",
                    params.isEmpty()
                            ? "This game has no param; declare one, such as: param n = 5"
                            : "The params are: " + String.join(", ", params) + ".");
        }
        if (reports.size() != 1) {
            throw Words.wrong(
                    "formula needs one --report NAME",
                    "The reports are: " + String.join(", ", outline.reports()) + ".");
        }
        return game.formula(
                Words.plain(reports.get(0)), over == null ? params.get(0) : Words.plain(over), question, control);
    }

    private @Nullable String traceCommand(Map<String, String> point) {
        return call.command == Command.EVAL
                ? null
                : Commands.line("trace", call.operand(), Questions.forReplay(call, point));
    }
}
