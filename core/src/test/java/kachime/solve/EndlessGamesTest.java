package kachime.solve;

import static kachime.solve.RandomChainsTest.assertEncloses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.Map;
import kachime.answer.Answer;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Warning;
import org.junit.jupiter.api.Test;

class EndlessGamesTest {
    private static String walk(String up, String reports) {
        return """
                var money = 1
                var bets = 0
                var rich = false
                while money > 0 {
                  bets += 1
                  if chance(%s) { money += 1 } else { money -= 1 }
                  if money == 100 { rich = true }
                }
                """.formatted(up) + reports;
    }

    private static String doubling(String start, String chance, String report) {
        return "var pot = " + start + "\nwhile chance(" + chance + ") { pot *= 2 }\nreport it = " + report;
    }

    @Test
    void aRareEventIsProvedToItsOwnDigits() {
        Answer answer = Games.answer(walk("1/3", "report it = rich"), null, false);
        assertThat(answer.method()).isEqualTo(Method.NUMERIC);
        assertEncloses(
                answer.estimate(),
                Fraction.of(2).pow(100).subtract(Fraction.ONE).pow(-1));
        assertThat(answer.high() - answer.low()).isLessThan(1e-9 * answer.value());
        assertThat(answer.warnings()).isEmpty();
    }

    @Test
    void givenAndByAndABoundedNumberAreProved() {
        String game = """
                var n = 0
                while chance(1/2) { n += 1 }
                report rest = n % 3
                report even = n % 2 == 0 given n % 3 == 0
                report split = n % 2 == 0 by n % 3
                """;
        Map<String, Answer> answers = Games.answers(Games.solve(game, Method.NUMERIC, false, 0.05));
        assertEncloses(answers.get("rest").estimate(), Fraction.of(4, 7));
        assertEncloses(answers.get("rest").distribution().get(2).probability(), Fraction.of(1, 7));
        assertEncloses(answers.get("even").estimate(), Fraction.of(8, 9));
        assertEncloses(answers.get("split").groups().get(1).answer().estimate(), Fraction.of(1, 9));
        answers.values().forEach(answer -> assertThat(answer.warnings()).isEmpty());
    }

    @Test
    void aMeanWithoutABoundIsLeftToSimulation() {
        String game = walk("1/3", "report bets");
        assertThat(Games.solve(game, null, false, 0.01).declined().values())
                .singleElement()
                .asString()
                .contains("no known bound", "`money`");
        assertThatExceptionOfType(KachimeException.class)
                .isThrownBy(() -> Games.solve(game, Method.NUMERIC, false, 0.001))
                .withMessageContaining("no known bound");
    }

    @Test
    void anInfiniteMeanIsNamed() {
        for (String game : new String[] {
            walk("1/2", "report it = bets"), doubling("2", "1/2", "pot"), doubling("2 / 1", "1/2", "pot")
        }) {
            Answer answer = Games.answers(Games.solve(game, null, false, 0.02)).get("it");
            assertThat(answer.warns(Warning.Code.UNBOUNDED)).as(game).isTrue();
            assertThat(answer.low()).isGreaterThan(20).isFinite();
            assertThat(answer.high()).isInfinite();
        }
    }

    @Test
    void aLargeFiniteMeanIsNotCalledInfinite() {
        for (String game : new String[] {
            walk("499/1000", "report it = bets"),
            walk("49999/100000", "report it = bets"),
            doubling("2", "45/100", "pot")
        }) {
            assertThat(Games.solve(game, null, false, 0.05).answers()).as(game).isEmpty();
        }
    }

    @Test
    void playsThatEscapeAreNamedAndStayInTheInterval() {
        Answer answer = Games.answer(walk("3/5", "report it = money == 0"), null, false);
        assertEncloses(answer.estimate(), Fraction.of(2, 3));
        assertThat(answer.value()).isBetween(2.0 / 3 - 1e-12, 2.0 / 3);
        assertThat(answer.warnings())
                .extracting(Warning::code)
                .containsExactlyInAnyOrder(Warning.Code.NEVER_ENDS, Warning.Code.WIDE);
    }

    @Test
    void onlyAnUnlikelyOverflowIsPassedOver() {
        assertEncloses(
                Games.answer(doubling("1", "1/2", "pot % 7 == 1"), null, false).estimate(), Fraction.of(4, 7));
        assertThatExceptionOfType(KachimeException.class)
                .isThrownBy(() -> Games.solve(doubling("1", "9/10", "pot % 7 == 1"), null, false, 1))
                .withMessageStartingWith("overflow");
        assertThatExceptionOfType(KachimeException.class)
                .isThrownBy(() -> Games.solve(doubling("1", "1/2", "pot % 7 == 1"), Method.EXACT, false, 1))
                .withMessageStartingWith("overflow");
    }

    @Test
    void exactRefuses() {
        assertThatExceptionOfType(KachimeException.class)
                .isThrownBy(() -> Games.solve(walk("1/3", "report rich"), Method.EXACT, false, 0.001))
                .withMessageContainingAll("too many states", "`money`");
    }
}
