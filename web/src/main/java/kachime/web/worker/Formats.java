package kachime.web.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import kachime.Game;
import kachime.Question;
import kachime.answer.Run;
import kachime.render.Commands;
import kachime.render.chart.Charts;
import org.jspecify.annotations.Nullable;

/** Writes a result as the command line would. */
final class Formats {
    private Formats() {}

    static Message reply(Result result, String format, Call call, Game game, Question question) {
        return switch (format) {
            case "csv" -> text("text/csv", result.csv(call.flag("distribution")));
            case "html" ->
                text("text/html", result.html(game, commandLine(result, call, game, question), call.chart()));
            case "svg" -> picture("image/svg+xml", result, format, call, game);
            case "png" -> picture("image/png", result, format, call, game);
            default -> Replies.json(Replies.OK, result.json());
        };
    }

    private static Message text(String type, String text) {
        return new Message(Message.Kind.REPLY, Replies.OK, type + "; charset=utf-8", text.getBytes(UTF_8));
    }

    private static Message picture(String type, Result result, String format, Call call, Game game) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Charts.write(result.plots(call.chart()), game.name(), format, bytes);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return new Message(Message.Kind.REPLY, Replies.OK, type, bytes.toByteArray());
    }

    private static String commandLine(Result result, Call call, Game game, Question question) {
        Long seed = drawnSeed(result);
        List<String> words = new ArrayList<>(List.of(result.command(), game.name()));
        words.addAll((seed == null ? question : question.seed(seed)).arguments());
        if (result instanceof Result.OfFormula formula) {
            words.addAll(List.of("--over", formula.formula().over()));
        }
        String chart = call.chart();
        if (chart != null && !words.contains("--chart")) {
            words.addAll(List.of("--chart", chart));
        }
        words.addAll(List.of("--format", "html"));
        return Commands.line(words);
    }

    private static @Nullable Long drawnSeed(Result result) {
        if (result instanceof Result.OfRun answered) {
            for (Run run : answered.sweep().runs()) {
                if (run.seed() != null) {
                    return run.seed();
                }
            }
        }
        return result instanceof Result.OfTrace played ? played.trace().seed() : null;
    }
}
