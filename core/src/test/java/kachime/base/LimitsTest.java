package kachime.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import kachime.Game;
import kachime.Question;
import kachime.answer.Method;
import kachime.answer.Run;
import kachime.answer.Warning;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LimitsTest {
    @Test
    void eachExcessIsRefusedUnderASmallHeap(@TempDir Path folder) throws IOException, InterruptedException {
        Path output = folder.resolve("output");
        String modules = System.getProperty("jdk.module.path", "");
        String classes =
                System.getProperty("java.class.path") + (modules.isEmpty() ? "" : File.pathSeparator + modules);
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx96m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        classes,
                        Excess.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        boolean ended = child.waitFor(3, TimeUnit.MINUTES);
        child.destroyForcibly();
        List<String> lines = Files.readAllLines(output);
        assertThat(ended && child.exitValue() == 0).as(String.join("\n", lines)).isTrue();
        SoftAssertions.assertSoftly(softly -> {
            for (Excess excess : Excess.values()) {
                String kind = excess == Excess.SWEEP ? "" : "LIMIT";
                softly.assertThat(lines)
                        .filteredOn(line -> line.startsWith(excess + " "))
                        .isNotEmpty()
                        .allMatch(line ->
                                line.contains(kind) && line.replace(",", "").contains(excess.words));
            }
        });
    }

    @Test
    void aTrialIsCutOffAtTheLimitOnSteps() {
        Game game = Game.parse("a.game", "var n = d2 - 2; while n >= 0 { n += d6 }; report ended = true");
        assertThat(game.run(new Question().trials(100).seed(1).stepLimit(1_000))
                        .report("ended")
                        .warns(Warning.Code.CUT_OFF))
                .isTrue();
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void theDeepestGamesThatAreAllowedRun(Method method) {
        int terms = Limits.DEPTH - 10;
        int brackets = Limits.NESTING - 5;
        StringBuilder text = new StringBuilder("let one = d1\nfn f0() { return one }\n");
        for (int i = 1; i < terms / 3; i++) {
            text.append("fn f" + i + "() { return f" + (i - 1) + "() }\n");
        }
        text.append("report calls = f" + (terms / 3 - 1) + "()\n")
                .append("report chain = one" + " * one".repeat(terms) + "\n")
                .append("report branches = " + "if one == 0 { 0 } else ".repeat(terms) + "{ one }\n")
                .append("report lists = " + "[".repeat(brackets) + "one" + "]".repeat(brackets)
                        + "[0]".repeat(brackets));
        Question question = method == Method.SIMULATE ? new Question().trials(10) : new Question().method(method);
        Run run = Game.parse("a.game", text.toString()).run(question);
        for (String report : List.of("calls", "chain", "branches", "lists")) {
            assertThat(run.report(report).value()).as(report).isEqualTo(1);
        }
    }

    @Test
    void theManualStatesEachLimit() throws IOException, IllegalAccessException {
        String manual = Files.readString(Path.of("../docs/limits.md"));
        for (Field limit : Limits.class.getFields()) {
            assertThat(manual).as(limit.getName()).contains(String.format(Locale.ROOT, "| %,d ", limit.get(null)));
        }
    }
}
