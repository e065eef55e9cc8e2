package kachime.web.worker;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import kachime.Control;
import kachime.Game;
import kachime.Question;
import kachime.answer.KachimeException;
import kachime.answer.Progress;
import kachime.answer.Run;
import kachime.answer.Sweep;
import kachime.render.Json;
import kachime.render.chart.Language;

/** Turns a request into a question to {@link Game}, and its answer into a reply. */
final class Desk {
    private static final int KEPT = 8;
    private static final long SLOW_NANOS = 1_000_000_000;
    private static final long NANOS_BETWEEN_ANSWERS = 300_000_000;

    /** The latest slow results, so that a download or a change of language does not solve the game again. */
    private final Map<List<Object>, SoftReference<Result>> kept = new LinkedHashMap<>();

    private long nextPartialAnswer;

    /** Answers one task. If the task is watched, {@code progress} gets lines of JSON meanwhile. */
    Message answer(Message task, Control control, Consumer<String> progress) {
        try {
            Call call = new Call(task.body());
            Question question = call.question();
            String format = call.format();
            Language language = call.language();
            Game game = call.game();
            if (task.label().equals("check")) {
                return Replies.json(Replies.OK, Json.of(game.outline()));
            }
            boolean watched = task.kind() == Message.Kind.WATCH;
            if (watched) {
                nextPartialAnswer = System.nanoTime();
                control.onProgress(state -> tell(state, language, progress));
            }
            Result result = recall(task.label(), call, game, question, control);
            Message reply = watched && format.equals("json")
                    ? Replies.json(Replies.OK, Replies.line(json -> Shown.write(json, result, language)))
                    : Formats.reply(result, format, call, game, question);
            if (reply.body().length > Message.LONGEST) {
                throw KachimeException.limit(
                        null,
                        "the answer is longer than the playground's limit of " + (Message.LONGEST >> 20) + " MB",
                        "Ask for fewer reports or points, or use the command line.");
            }
            return reply;
        } catch (KachimeException error) {
            return Replies.of(error);
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError bug) {
            return Replies.failure("the game could not be answered: " + bug);
        }
    }

    private Result recall(String command, Call call, Game game, Question question, Control control) {
        List<Object> key =
                List.of(command, game.name(), game.text(), call.tables(), question.arguments(), call.text("over", ""));
        SoftReference<Result> known = kept.get(key);
        Result result = known == null ? null : known.get();
        if (result != null) {
            return result;
        }
        long start = System.nanoTime();
        result = ask(command, call, game, question, control);
        // Without a seed, the same question may rightly have another answer.
        boolean repeatable = question.arguments().contains("--seed") && !control.cancelled();
        if (repeatable && System.nanoTime() - start > SLOW_NANOS) {
            kept.put(key, new SoftReference<>(result));
            if (kept.size() > KEPT) {
                kept.remove(kept.keySet().iterator().next());
            }
        }
        return result;
    }

    private static Result ask(String command, Call call, Game game, Question question, Control control) {
        return switch (command) {
            case "run" -> new Result.OfRun(game.sweep(question, control));
            case "trace" -> new Result.OfTrace(game.trace(question, control));
            case "strategy" -> new Result.OfStrategy(game.strategy(question, control));
            case "formula" -> {
                List<String> reports = call.texts("report");
                String over = call.text("over", "");
                if (reports.size() != 1 || over.isEmpty()) {
                    throw KachimeException.wrongCall(
                            null,
                            "a formula needs one report and one param",
                            "Name them, as in \"report\": \"a_wins\", \"over\": \"n\".");
                }
                yield new Result.OfFormula(game.formula(reports.get(0), over, question, control));
            }
            default -> throw new IllegalArgumentException(command);
        };
    }

    private void tell(Progress progress, Language language, Consumer<String> listener) {
        Run soFar = progress.soFar();
        long start = System.nanoTime();
        if (soFar != null && start - nextPartialAnswer < 0) {
            return;
        }
        String line = Replies.line(json -> {
            json.writeObjectFieldStart("progress");
            json.writeStringField("task", progress.task());
            json.writeNumberField("done", progress.done());
            json.writeNumberField("total", progress.total());
            json.writeStringField("unit", progress.unit());
            json.writeEndObject();
            if (soFar != null) {
                Shown.write(json, new Result.OfRun(Sweep.of(soFar)), language);
            }
        });
        if (soFar != null) {
            // Drawing takes at most a fifth of the time, however large the answer is.
            long end = System.nanoTime();
            nextPartialAnswer = end + Math.max(NANOS_BETWEEN_ANSWERS, 4 * (end - start));
        }
        if (line.length() <= Message.LONGEST / 3) {
            listener.accept(line);
        }
    }
}
