package kachime.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import kachime.Game;
import kachime.Question;
import kachime.answer.Fraction;
import kachime.answer.Method;
import kachime.answer.Outcome;
import kachime.answer.Run;
import kachime.check.Rulebook;
import kachime.interpret.Paths;
import kachime.text.TextFiles;
import kachime.tree.Node;
import kachime.tree.Program;
import kachime.value.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each pass that shrinks the states does so, and leaves the answer that a walk of all paths gives. */
class FewStatesTest {
    private static Arguments game(String pass, int mostStates, String text) {
        return Arguments.of(pass, mostStates, text);
    }

    static Stream<Arguments> games() {
        return Stream.of(
                game("a dead variable", 8, "var x = 0; for _ in 1..4 { x = 7 * x + d6 }; report it = d4"),
                game("a tally", 8, "var x = 0; for i in 1..4 { x += i * d6 }; report it = 3 - x / 2"),
                game(
                        "a tally and a slope",
                        20,
                        "let w = d2; var x = 0; for _ in 1..4 { x += d6 }; report it = if w == 1 { x } else { 5 }"),
                game(
                        "saturation",
                        30,
                        "var x = 0; for _ in 1..4 { x += d8 - 1 }; report it = if x >= 2 { 1 } else { 0 }"),
                game(
                        "a region",
                        12,
                        "var x = 0; while x < 4 { x += if d6 > 2 { 2 + d4 // 4 } else { max(d3, 2) } }; report it = x"),
                game("a comprehension", 40, "report it = max([d6 for _ in 1..4])"),
                game(
                        "a hand",
                        60,
                        "var deck = bag([0: 5, 1: 4, 2: 3]); let hand = deck.draw(4); report it = count(hand, 1)"),
                game("birthdays", 120, "let days = [d7 for _ in 1..4]; report it = len(distinct(days))"),
                game("dice in order", 300, "let dice = [d4 for _ in 1..4]; report it = len(distinct(dice)) * dice[0]"),
                game(
                        "a lottery",
                        200,
                        "var b = bag(1..14); let h = b.draw(4); report it = len([x for x in h if x in [3, 7, 9]])"),
                game("a high card", 400, "var b = bag(1..14); let h = b.draw(4); report it = max(h) - min(h)"),
                game("a whole hand", 1400, "var b = bag(1..14); let h = b.draw(4); report it = count(h, sum(h) // 4)"),
                game("successes", 160, "report it = len([f for f in roll(5, 10) if f >= 8])"),
                game("the best of a pool", 400, "let r = reversed(roll(5, 10)); report it = sum(take(drop(r, 1), 2))"),
                game("a die of a pool", 400, "report it = roll(5, 10)[2]"),
                game("kinds in a pool", 200, "report it = len(distinct(roll(5, 10)))"),
                game(
                        "a dealt deck",
                        40,
                        "var deck = shuffle(1..6); let a = deck.pop(); let b = deck.pop_front(); report it = a * b"),
                game("the top of a deck", 40, "let deck = shuffle(1..6); report it = deck[0] * deck[1]"),
                game(
                        "a walked deck",
                        70,
                        "var n = 0; for c in shuffle(1..6) { if c == 3 { break }; n += 1 }; report it = n"));
    }

    private static Run run(String text, Question question) {
        return Game.parse("test.game", text).run(question.method(Method.EXACT));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("games")
    void aPassKeepsTheDistribution(String pass, int mostStates, String text) {
        Program program = Rulebook.parse("test.game", text, TextFiles.tables(Map.of()))
                .check(Map.of())
                .program();
        Node value = program.reports().get(0).value();
        Node whole = new Node.Block(null, Nodes.joined(program.rules().nodes(), List.of(value)), value.type());
        Map<String, Fraction> walked = new TreeMap<>();
        for (Paths.Path path : Paths.all(whole, Map.of(), 100_000)) {
            walked.merge(path.value().toString(), path.probability(), Fraction::add);
        }
        Map<String, Fraction> solved = new TreeMap<>();
        for (Outcome outcome :
                run(text, new Question().withDistributions()).report("it").distribution()) {
            solved.put(outcome.label(), outcome.probability().exact());
        }

        assertThat(solved).isEqualTo(walked);
        assertThat(States.of(program)).isLessThanOrEqualTo(mostStates);
    }

    @Test
    void aThresholdOnAnEndlessCounterIsExact() {
        Run run = run("var rolls = 1; while d6 != 6 { rolls += 1 }; report it = rolls >= 154", new Question());

        assertThat(run.report("it").exact()).isEqualTo(Fraction.of(5, 6).pow(153));
        assertThat(run.states()).isLessThan(200);
    }

    @Test
    void aLargePoolIsCounted() {
        Run run = run("report it = len([f for f in roll(30, 10) if f >= 8]) == 30", new Question());

        assertThat(run.report("it").exact()).isEqualTo(Fraction.of(3, 10).pow(30));
        assertThat(run.states()).isLessThan(2000);
    }

    @Test
    void handsFromAWholeDeckAreCounted() {
        Run run = run("""
                record Card { rank, suit }
                var deck = bag([Card(rank: r, suit: s) for r in 2..14 for s in 1..4])
                let hand = deck.draw(5)
                let ranks = [c.rank for c in hand]
                let counts = sorted([count(ranks, r) for r in distinct(ranks)])
                report full_house = counts == [2, 3]
                report flush = len(distinct([c.suit for c in hand])) == 1
                """, new Question());

        assertThat(run.report("full_house").exact()).isEqualTo(Fraction.of(3744, 2_598_960));
        assertThat(run.report("flush").exact()).isEqualTo(Fraction.of(5148, 2_598_960));
        assertThat(run.states()).isLessThan(100_000);
    }

    @Test
    void aPlayerSeesAShuffledDeck() {
        String text = """
                player me maximizes it
                var deck = shuffle(1..3)
                let guess = choose(me, 1..3)
                let top = deck.pop()
                report it = guess == top
                """;

        assertThat(run(text, new Question()).report("it").exact()).isEqualTo(Fraction.ONE);
    }

    @Test
    void rangesDoNotTakeAFarBoundForNone() {
        assertThat(Range.of(Long.MAX_VALUE, Long.MAX_VALUE)
                        .plus(Range.of(-1, -1))
                        .isBounded())
                .isFalse();
        assertThat(Range.of(Type.YES_NO).times(Range.of(-3, 5))).isEqualTo(Range.of(-3, 5));
    }
}
