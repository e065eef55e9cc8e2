package kachime.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import kachime.Control;

/** What a command did. */
record Ran(int status, String out, String err) {
    /** Runs the words of a line, and then those that may have spaces in them. */
    static Ran of(String line, Object... more) {
        return withInput("", line, more);
    }

    static Ran withInput(String input, String line, Object... more) {
        String[] args = Stream.concat(
                        Stream.of(line.split(" ")), Stream.of(more).map(Object::toString))
                .toArray(String[]::new);
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int status = Main.run(
                args,
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                out,
                new PrintStream(err, true, UTF_8),
                new Control());
        return new Ran(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    JsonNode json() {
        if (status != 0) {
            throw new AssertionError("exit " + status + ": " + err);
        }
        try {
            return new ObjectMapper().readTree(out);
        } catch (IOException notJson) {
            throw new UncheckedIOException(notJson);
        }
    }
}
