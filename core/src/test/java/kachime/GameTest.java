package kachime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kachime.answer.Answer;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.KachimeException.Kind;
import kachime.answer.Method;
import kachime.answer.Run;
import kachime.answer.Trace;
import kachime.answer.Warning;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class GameTest {
    private static final Question ANY = new Question();
    private static final Game DUEL = Game.example("old-maid-duel");

    private static Game game(String text) {
        return Game.parse("test.game", text);
    }

    private static KachimeException failure(ThrowingCallable call) {
        return catchThrowableOfType(KachimeException.class, call);
    }

    @Test
    void everyBundledGameIsListedAndChecks() throws IOException {
        Path folder = Files.isDirectory(Path.of("games")) ? Path.of("games") : Path.of("../games");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.map(file -> file.getFileName().toString().replace(".game", "")))
                    .containsExactlyInAnyOrderElementsOf(Game.examples().keySet());
        }
        Game.examples().keySet().forEach(name -> assertThat(
                        Game.example(name).outline().reports())
                .isNotEmpty());
    }

    @Test
    void manyThreadsAskOneGame() {
        List<Fraction> chances = IntStream.rangeClosed(1, 16)
                .parallel()
                .mapToObj(half -> DUEL.run(ANY.set("n", 2L * half).report("a_wins"))
                        .report("a_wins")
                        .exact())
                .toList();
        assertThat(chances)
                .isEqualTo(IntStream.rangeClosed(1, 16)
                        .mapToObj(half -> Fraction.of(2L * half + 4, 4L * half + 4))
                        .toList());
    }

    @Test
    void aNumberOfTrialsImpliesSimulationUnlessAutoIsNamed() {
        assertThat(DUEL.run(ANY.trials(100)).report("a_wins").method()).isEqualTo(Method.SIMULATE);
        Run run = DUEL.run(ANY.trials(100).auto());
        assertThat(run.report("a_wins").exact()).isEqualTo(Fraction.of(4, 7));
        assertThat(run.trials()).isNull();
        assertThat(run.seed()).isNull();
    }

    @Test
    void aDrawnSeedRepeatsTheRun() {
        Run first = DUEL.run(ANY.trials(1000));
        assertThat(DUEL.run(ANY.trials(1000).seed(first.seed()).threads(3)).reports())
                .isEqualTo(first.reports());
    }

    @Test
    void autoDecidesReportByReportAndSaysWhy() {
        Game game = game("""
                let heads = chance(1/3)
                var mixed = 1
                for _ in 1..60 { mixed = (mixed * 31 + d20) % 1000000000039 }
                report heads
                report even = mixed % 2 == 0
                report both = mean(heads) + mean(even)
                """);
        Run run = game.run(ANY.auto().trials(2000).seed(1).budget(0.1));
        assertThat(run.report("heads").exact()).isEqualTo(Fraction.of(1, 3));
        assertThat(run.report("even").method()).isEqualTo(Method.SIMULATE);
        assertThat(run.report("even").notes()).anyMatch(note -> note.contains("mixed"));
        assertThat(run.report("both").method()).isEqualTo(Method.SIMULATE);
        assertThat(failure(() -> game.run(ANY.method(Method.EXACT).budget(0.001)))
                        .kind())
                .isEqualTo(Kind.LIMIT);
    }

    @Test
    void realsAreNeverExactButOnlyForTheReportsThatUseThem() {
        Game game = game("let x = d6\nreport root = sqrt(x) by x > 3\nreport x");
        Run run = game.run();
        assertThat(run.report("root").method()).isEqualTo(Method.NUMERIC);
        assertThat(run.report("root").exact()).isNull();
        assertThat(run.report("root").warns(Warning.Code.FLOAT_RULES)).isTrue();
        assertThat(run.report("root").groups())
                .hasSize(2)
                .allMatch(group -> group.answer().exact() == null);
        assertThat(run.report("x").exact()).isEqualTo(Fraction.of(7, 2));
        assertThat(failure(() -> game.run(ANY.method(Method.EXACT))).kind()).isEqualTo(Kind.LIMIT);
    }

    @Test
    void anElementOfAListCanBeAskedFor() {
        Game game = game("let x = d4\nreport both = [x, 2 * x]");
        assertThat(game.run(ANY.report("both.1")).reports())
                .extracting(Answer::exact)
                .containsExactly(Fraction.of(5));
        assertThat(failure(() -> game.run(ANY.report("both.2"))).kind()).isEqualTo(Kind.WRONG_CALL);
    }

    @Test
    void aFaultInAReportThatWasNotAskedForIsNone() {
        Game game = game("let x = d6\nreport x\nreport bad = 1 / (x - 1)");
        assertThat(game.run(ANY.report("x")).reports()).hasSize(1);
        assertThat(failure(game::run).kind()).isEqualTo(Kind.FAULT);
    }

    @Test
    void otherReportsSimulationAndTraceFollowBestPlay() {
        Game game = game("""
                player me maximizes score
                let first = d6
                let again = choose(me, [false, true]) usually(first == 1)
                let score = if again { d6 } else { first }
                report score
                report again
                """);
        Run best = game.run();
        assertThat(best.report("score").exact()).isEqualTo(Fraction.of(17, 4));
        assertThat(best.report("score").sd()).isNotNull();
        assertThat(best.report("again").exact()).isEqualTo(Fraction.of(1, 2));
        assertThat(game.run(ANY.play("me", Play.USUAL)).report("again").exact()).isEqualTo(Fraction.of(1, 6));
        assertThat(game.run(ANY.play("me", Play.RANDOM)).report("score").exact())
                .isEqualTo(Fraction.of(7, 2));
        assertThat(game.run(ANY.trials(20_000).seed(1)).report("score").value()).isBetween(4.2, 4.3);
        assertThat(game.trace(ANY.events(List.of("3", "5"))).reports())
                .isEqualTo(Map.of("score", "5", "again", "true"));
    }

    @Test
    void bestPlayIsSolvedOnlyIfATrialReachesAChoice() {
        Game game = game("""
                player me maximizes won
                var x = 0
                if chance(1 / 10 ** 15) { while choose(me, [true, false]) { x = x * 7 % 1000000000039 + d100 } }
                report won = x == 0
                """);
        assertThat(game.run(ANY.trials(1000).budget(1e-6)).report("won").value())
                .isEqualTo(1);
    }

    @Test
    void theTrialOfAMaximumReplaysIt() {
        Game winners = Game.example("winners");
        Answer peak = winners.run(ANY.trials(2000).seed(5)).report("peak");
        assertThat(Double.parseDouble(winners.trace(ANY.seed(5).trial(peak.maxTrial()))
                        .reports()
                        .get("peak")))
                .isEqualTo(peak.max());
        assertThat(winners.trace(ANY.seed(5).where("peak == " + peak.max().longValue()))
                        .trial())
                .isEqualTo(peak.maxTrial());
    }

    @Test
    void aTraceKeepsTheStepsThatLedToAFault() {
        Trace trace = game("let x = d2\nsay \"rolled {x}\"\nlet y = 1 / (x - 1)\nreport y")
                .trace(ANY.events(List.of("1")));
        assertThat(trace.said()).containsExactly("rolled 1");
        assertThat(trace.ending()).isEqualTo(Trace.Ending.FAULT);
        assertThat(trace.fault().variables()).containsEntry("x", "1");
    }

    @Test
    void cancellingASimulationGivesTheAnswerSoFar() {
        Control control = new Control();
        control.onProgress(progress -> {
            if (progress.soFar() != null) {
                control.cancel();
            }
        });
        Run run = DUEL.run(ANY.trials(Long.MAX_VALUE / 4).seed(1), control);
        assertThat(run.interrupted()).isTrue();
        assertThat(run.trials()).isBetween(1L, Long.MAX_VALUE / 8);
        assertThat(run.report("a_wins").method()).isEqualTo(Method.SIMULATE);
    }

    @Test
    void otherWorkHasNoPartialAnswer() {
        Question huge = ANY.set("n", 1_000_000).method(Method.EXACT).budget(1000);
        Control control = new Control();
        control.cancel();
        assertThat(failure(() -> DUEL.run(huge, control)).kind()).isEqualTo(Kind.CANCELLED);
        assertThat(failure(() -> DUEL.run(huge.timeLimit(Duration.ofMillis(20))))
                        .kind())
                .isEqualTo(Kind.LIMIT);
    }

    @Test
    void rowsComeInOrderAndAddUpToTheAnswer() {
        List<List<String>> rows = new ArrayList<>();
        Run run = game("report x = d6")
                .run(ANY.trials(5000).seed(1).threads(3), new Control().onTrial(row -> rows.add(List.copyOf(row))));
        assertThat(rows.remove(0)).containsExactly("trial", "x");
        assertThat(rows.stream().map(row -> Integer.valueOf(row.get(0))))
                .isEqualTo(IntStream.rangeClosed(1, 5000).boxed().toList());
        assertThat(rows.stream().mapToInt(row -> Integer.parseInt(row.get(1))).sum())
                .isEqualTo(Math.round(5000 * run.report("x").value()));
    }

    @Test
    void onlyALoadedGameReadsFilesAndOnlyOnce(@TempDir Path folder) throws IOException {
        String text = "param k = 1\nreport hit = k * pick(column(\"hits.csv\", \"damage\"))";
        Path table = Files.writeString(folder.resolve("hits.csv"), "damage\n1\n2\n");
        Game loaded = Game.load(Files.writeString(folder.resolve("hits.game"), text));
        Files.delete(table);
        assertThat(loaded.run(ANY.set("k", 2)).report("hit").exact()).isEqualTo(Fraction.of(3));
        assertThatThrownBy(() -> game(text)).hasMessageContaining("hits.csv");
        Game given = Game.parse("hits.game", text, Map.of("hits.csv", "damage\n7\n".getBytes(StandardCharsets.UTF_8)));
        assertThat(given.run().report("hit").exact()).isEqualTo(Fraction.of(7));
    }

    @Test
    void aWrongNameIsAWrongCallWithASuggestion() {
        for (Question wrong : List.of(ANY.report("a_win"), ANY.set("a_draws_frist", "true"))) {
            KachimeException refusal = failure(() -> DUEL.run(wrong));
            assertThat(refusal.kind()).isEqualTo(Kind.WRONG_CALL);
            assertThat(refusal.hint()).contains("Did you mean");
        }
        assertThat(failure(() -> DUEL.run(ANY.play("nobody", Play.RANDOM))).kind())
                .isEqualTo(Kind.WRONG_CALL);
        assertThat(failure(() -> DUEL.run(ANY.set("n", "1..3"))).kind()).isEqualTo(Kind.WRONG_CALL);
    }
}
