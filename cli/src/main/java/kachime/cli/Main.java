package kachime.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import kachime.Control;
import kachime.answer.KachimeException;
import kachime.render.Errors;
import kachime.web.Playground;

/** The entry of the command line. It turns every failure into a sentence and an exit status. */
public final class Main {
    static final int ANSWERED = 0;
    static final int FAULT = 1;
    static final int WRONG_CALL = 2;
    static final int LIMIT = 3;
    static final int INTERRUPTED = 130;

    private Main() {}

    /** Runs a command, and ends the process with its status. */
    public static void main(String[] args) {
        System.exit(runAsProcess(args, new Control()));
    }

    /** Runs a command on the process's own streams, where Ctrl-C cancels it, and returns the exit status. */
    public static int runAsProcess(String[] args, Control control) {
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        Farewell farewell = new Farewell(control);
        try {
            return run(
                    List.of(args),
                    new Streams(System.in, new FileOutputStream(FileDescriptor.out), err, farewell),
                    control);
        } finally {
            farewell.finish();
        }
    }

    /** Runs a command with nothing on its input, and returns the exit status. */
    public static int run(String[] args, PrintStream out, PrintStream err) {
        return run(args, InputStream.nullInputStream(), out, err, new Control());
    }

    /** Runs a command on these streams, and returns the exit status. Answers are written in UTF-8. */
    public static int run(String[] args, InputStream in, OutputStream out, PrintStream err, Control control) {
        return run(List.of(args), new Streams(in, out, err, null), control);
    }

    static int status(KachimeException error) {
        return switch (error.kind()) {
            case FAULT -> FAULT;
            case WRONG_CALL -> WRONG_CALL;
            case LIMIT -> LIMIT;
            case CANCELLED -> INTERRUPTED;
        };
    }

    private static int run(List<String> words, Streams streams, Control control) {
        try {
            return dispatch(words, streams, control);
        } catch (KachimeException error) {
            streams.err().print(Errors.text(error, null));
            return status(error);
        } catch (IOException failure) {
            return cannotWrite(failure, streams);
        } catch (UncheckedIOException failure) {
            return cannotWrite(Objects.requireNonNull(failure.getCause()), streams);
        } catch (OutOfMemoryError full) {
            streams.err()
                    .println(
                            "kachime: error: the memory is full\n  Ask for less, or allow more: KACHIME_JAVA_OPTS=-Xmx8g");
            return LIMIT;
        } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError bug) {
            streams.err()
                    .println("kachime: error: this is a fault in Kachime, not in your game: " + bug
                            + "\n  Please report it, with the game and what KACHIME_DEBUG=1 prints.");
            if (System.getenv("KACHIME_DEBUG") != null) {
                bug.printStackTrace(streams.err());
            }
            return FAULT;
        }
    }

    private static int dispatch(List<String> words, Streams streams, Control control) throws IOException {
        if (words.isEmpty()) {
            streams.err().print(Help.text(null));
            return WRONG_CALL;
        }
        String first = words.get(0);
        if (first.equals("--version") || first.equals("-V") || first.equals("version")) {
            return print("kachime " + Help.version() + "\n", streams);
        }
        if (first.equals("--help") || first.equals("-h") || first.equals("help")) {
            return print(Help.text(words.size() > 1 ? Call.command(words.get(1)) : null), streams);
        }
        Call call = Call.of(words);
        if (call.has(Option.HELP)) {
            return print(Help.text(call.command), streams);
        }
        return call.command == Command.SERVE ? serve(call, streams) : new Execution(call, streams, control).run();
    }

    private static int serve(Call call, Streams streams) {
        String host = call.value(Option.HOST);
        String port = call.value(Option.PORT);
        String seconds = call.value(Option.TIME_LIMIT);
        Playground.serve(
                host == null ? Playground.HOST : host,
                port == null ? Playground.PORT : (int) Words.whole(Option.PORT, port, 0, 65_535),
                seconds == null ? Duration.ofSeconds(Playground.SECONDS) : Words.duration(Option.TIME_LIMIT, seconds),
                !call.has(Option.NO_OPEN),
                new PrintStream(streams.out(), true, StandardCharsets.UTF_8)::println,
                streams.err()::println);
        return ANSWERED;
    }

    private static int print(String text, Streams streams) throws IOException {
        streams.out().write(text.getBytes(StandardCharsets.UTF_8));
        streams.out().flush();
        return ANSWERED;
    }

    private static int cannotWrite(IOException failure, Streams streams) {
        String reason = String.valueOf(failure.getMessage());
        // A reader such as `head` has all it wants. Java tells this only by the system's words, which may be
        // translated.
        if (reason.toLowerCase(Locale.ROOT).contains("pipe") || reason.contains("パイプ")) {
            return ANSWERED;
        }
        streams.err()
                .println("kachime: error: cannot write the answer: " + reason
                        + "\n  Make room, or write it somewhere else.");
        return LIMIT;
    }
}
