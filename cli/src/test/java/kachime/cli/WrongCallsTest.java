package kachime.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of bad input ends with its exit status and a way out, and with no answer. */
@Timeout(120)
class WrongCallsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rnu pig|Did you mean run?",
                "pig|kachime run pig",
                "run|needs a game file",
                "run dice.game|is just dice",
                "run nowhere.game|no file nowhere.game",
                "run old-maid-dual|Did you mean old-maid-duel?",
                "run pig extra|what to do with extra",
                "run ruin p=1|--set p=1",
                "run ruin --trails 5|Did you mean --trials?",
                "run ruin --events 1|belongs to: trace",
                "run ruin --trials|needs a value",
                "run ruin --trials 0|from 1",
                "run ruin --trials 1.5|whole number",
                "run ruin --trials many|takes a number",
                "run ruin --seed 1e30|whole number",
                "run ruin --threads 0|from 1",
                "run ruin --budget -1|above 0",
                "run ruin --within 0|above 0",
                "run ruin --method exat|Did you mean exact?",
                "run ruin --format xml|It takes: text",
                "run ruin --output a.xlsx|no format goes",
                "run ruin --chart pie|It takes: bars",
                "run ruin --chart paths|tracks nothing",
                "run ruin --set p|NAME=VALUE",
                "run ruin --set q=1|no param",
                "run ruin --set p=half|cannot be set to",
                "run old-maid-duel --set n=0|must be",
                "run ruin --set start=9..1|backward",
                "run ruin --set start=1..1000000|1000000 points",
                "run ruin --report bet|Did you mean bets?",
                "run pig --play third=usual|no player third",
                "run pig --play first=well|It takes: best",
                "run e-card --play slave=usual|usually",
                "trace ruin --trial 5|needs --seed",
                "trace ruin --set start=1,2|one play",
                "trace ruin --events maybe|maybe",
                "trace ruin --where mony>1|--where:1:1",
                "trace ruin --format svg|has no format",
                "strategy ruin|player",
                "strategy pig --grid one|two variables",
                "formula ruin --report bets|needs --over",
                "formula ruin --over p|needs one --report",
                "examples pgi|Did you mean pig?",
                "serve --port 70000|from 0 to 65535",
            })
    void aWrongCallExitsWith2(String line, String advice) {
        Ran ran = Ran.of(line);
        assertThat(ran.err()).contains(": error: ", advice).doesNotContain("Exception");
        assertThat(ran.status()).isEqualTo(2);
        assertThat(ran.out()).isEmpty();
    }

    @Test
    void aMistakeInTheTextHasItsPlace() {
        Ran ran = Ran.withInput("var total = 0\nreport big = totl > 3\n", "check -");
        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.err())
                .startsWith("<stdin>:2:14: error: ")
                .contains("  2 | report big = totl > 3\n    |              ^\n", "total");
    }

    @Test
    void aGameWithNoReportIsToldToAddOne() {
        Ran ran = Ran.withInput("let x = d6\n", "run -");
        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.err()).startsWith("<stdin>:1:11: error: the game has no report");
    }

    @ParameterizedTest
    @CsvSource({"auto", "exact", "numeric", "simulate"})
    void theCommandInAFaultReplaysIt(String method) {
        String game = "param n = 3\nvar x = 0\nfor _ in 1..n { x += d2 - 1 }\nlet y = 6 / x\nreport y\n";
        Ran ran = Ran.withInput(game, "run - --set n=4 --method " + method);
        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.err()).startsWith("<stdin>:4:").contains("x = 0", "To replay it: kachime trace - --set n=4 --");
        Ran replayed = Ran.withInput(
                game, ran.err().substring(ran.err().indexOf("trace -")).strip());
        assertThat(replayed.status()).isEqualTo(1);
        assertThat(replayed.out()).contains("d2 -> 1");
        assertThat(replayed.err().lines().findFirst())
                .isEqualTo(ran.err().lines().findFirst());
    }

    @Test
    void aFaultInASweepNamesItsPointAndKeepsTheOtherRows() {
        Ran ran = Ran.withInput("param p = 0\nreport yes = chance(p)\n", "run - --set p=1/4,2,3/4");
        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.out()).contains("25%", "75%", "at p=2");
        assertThat(ran.err()).contains("<stdin>:2:", "p=2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "var x = 0; while x != -1 { x = x * 2 + d2 - 1 + 1 / 3 }; report x|--method exact --budget 0.01",
                "var x = 0; while x >= 0 { x = x % 5 + 1 }; report x|--method simulate --trials 10 --max-steps 1000",
                "report x = sqrt(d6)|--method exact",
            })
    void aLimitExitsWith3(String game, String options) {
        Ran ran = Ran.withInput(game, "run - " + options);
        assertThat(ran.err()).contains(": error: ").doesNotContain("Exception");
        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.out()).isEmpty();
    }

    @Test
    void anEndlessTraceShowsItsStartAndExitsWith3() {
        Ran ran = Ran.withInput("var x = 0; loop { x += d1 + d2 }; report x", "trace - --max-steps 3");
        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.out()).contains("d2 -> ");
        assertThat(ran.err()).contains("did not end");
    }

    @Test
    void aSearchThatFindsNothingExitsWith3() {
        Ran ran = Ran.of("trace old-maid-duel --where draws<0 --trials 100");
        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.err()).contains("none of the first 100 trials");
    }
}
