package kachime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The example of the docs, in a process of its own: it must print just what the page says, and end by itself. */
class ApiExampleTest {
    @Test
    @Timeout(120)
    void printsWhatThePageSays(@TempDir Path folder) throws Exception {
        String page = Files.readString(Path.of(Files.isDirectory(Path.of("docs")) ? "docs" : "../docs", "java-api.md"));
        Path source = Files.writeString(folder.resolve("Example.java"), block(page, "java"));
        String libraries = System.getProperty("java.class.path");
        Path printed = folder.resolve("printed.txt");
        Process example = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        libraries,
                        source.toString())
                .redirectErrorStream(true)
                .redirectOutput(printed.toFile())
                .start();
        try {
            example.waitFor();
        } finally {
            example.destroyForcibly();
        }
        assertThat(Files.readString(printed, UTF_8)).isEqualToNormalizingNewlines(block(page, "text"));
    }

    private static String block(String page, String language) {
        int start = page.indexOf('\n', page.indexOf("```" + language + "\n")) + 1;
        return page.substring(start, page.indexOf("```", start));
    }
}
