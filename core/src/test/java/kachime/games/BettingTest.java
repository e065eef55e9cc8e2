package kachime.games;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import kachime.Game;
import kachime.Question;
import kachime.answer.Fraction;
import kachime.answer.Method;
import kachime.answer.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The betting example against values from a separate special-purpose program. */
class BettingTest {
    private static final Game BETTING = Game.example("betting");

    /** The stakes are along LLLLWWWLWLWW from 1000. The rest is for 30 units and 20 rounds, to 12 digits. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            Flat             | 1 1 1 1 1 1 1 1 1 1 1 1                        | 0                  | 29.4594594595
            Martingale       | 1 2 4 8 16 1 1 1 2 1 2 1                       | 0.303604756772     | 28.8507245835
            TripleMartingale | 1 3 9 27 81 1 1 1 3 1 3 1                      | 0.689023814860     | 28.9775949630
            GrandMartingale  | 1 3 7 15 31 1 1 1 3 1 3 1                      | 0.511416025133     | 28.6657837420
            Paroli           | 1 1 1 1 1 2 4 1 1 2 1 2                        | 0                  | 29.1035781230
            DAlembert        | 1 2 3 4 5 4 3 2 3 2 3 2                        | 0.182498564675     | 28.6323857399
            ReverseDAlembert | 1 1 1 1 1 2 3 4 3 4 3 4                        | 0                  | 28.5117130323
            Fibonacci        | 1 1 2 3 5 2 1 1 1 1 1 1                        | 0.153790841662     | 29.1705112272
            Cocomo           | 1 1 2 3 5 1 1 1 1 1 1 1                        | 0.118963382900     | 29.2357843999
            Labouchere       | 4 5 6 7 8 8 8 4 8 4 5 5                        | 0.492885837204     | 27.7503969313
            MonteCarlo       | 4 5 6 7 8 8 8 4 5 5 7 4                        | 0.511019974430     | 27.5878524374
            TwoInOne         | 1 1 2 3 4 3 1 1 1 1 1 1                        | 0.109411109038     | 29.0932163279
            Winners          | 1 1 2 2 2 2 4 4 4 8 8 16                       | 0.164472255748     | 28.7146370362
            OscarsGrind      | 1 1 1 1 1 2 2 1 1 1 1 1                        | 0.0316313433912    | 29.1632406913
            OneThreeTwoSix   | 1 1 1 1 1 3 2 6 1 3 1 3                        | 0                  | 28.9625124830
            Goodman          | 1 1 1 1 1 2 3 5 1 2 1 2                        | 0                  | 28.9887048124
            ThirtyOne        | 1 1 1 2 2 4 1 2 1 2 1 2                        | 0.164771733415     | 28.8249768468
            Kelly            | 200 160 128 102 82 98 118 141 113 136 108 130  | 0.0000302843298002 | 63.3922821249
            """)
    void eachSystemHasItsStakesAndItsOdds(String system, String stakes, BigDecimal ruined, BigDecimal money) {
        Question question =
                new Question().set("system", system).set("win_chance", system.equals("Kelly") ? "60%" : "18/37");
        assertThat(stakes(question, "LLLLWWWLWLWW")).isEqualTo(stakes);

        Run run = BETTING.run(question.set("bankroll", 30).set("max_rounds", 20).method(Method.EXACT));
        assertThat(twelveDigits(run, "ruined")).isEqualByComparingTo(ruined);
        assertThat(twelveDigits(run, "money")).isEqualByComparingTo(money);
    }

    @Test
    void aTableLimitCapsTheStake() {
        assertThat(stakes(new Question().set("table_limit", 5), "LLLLLWL")).isEqualTo("1 2 4 5 5 5 1");
    }

    @Test
    void noSystemGainsAtFairOddsWhateverThePayout() {
        Question fair = new Question().set("system", "all").set("payout", "5/2").set("win_chance", "2/5");
        List<Run> runs = BETTING.sweep(
                        fair.set("bankroll", 12).set("max_rounds", 7).method(Method.EXACT))
                .runs();
        assertThat(runs)
                .hasSize(18)
                .allSatisfy(run -> assertThat(run.report("money").exact()).isEqualTo(Fraction.of(12)));
    }

    private static String stakes(Question question, String results) {
        List<String> events = results.chars()
                .mapToObj(result -> Boolean.toString(result == 'W'))
                .toList();
        List<String> said = BETTING.trace(
                        question.set("max_rounds", events.size()).events(events))
                .said();
        return String.join(
                " ",
                said.stream()
                        .map(line -> line.replaceAll(".*stake (\\d+).*", "$1"))
                        .toList());
    }

    private static BigDecimal twelveDigits(Run run, String report) {
        Fraction exact = Objects.requireNonNull(run.report(report).exact());
        return new BigDecimal(exact.numerator()).divide(new BigDecimal(exact.denominator()), new MathContext(12));
    }
}
