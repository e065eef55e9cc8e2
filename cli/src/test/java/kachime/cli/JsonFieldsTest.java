package kachime.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fields that programs rely on. */
@Timeout(120)
class JsonFieldsTest {
    private static final String GAME = """
            enum Size { Low, High }
            record Unit { hp }
            param unit = Unit(hp: 3)
            param p = 50%
            param r = real(1/4)
            let x = d4
            var sum = 0
            for i in 1..3 { sum += x; track sum by i }
            report x
            report even = x % 2 == 0 by [x > 2, x // 3]
            report size = if x > 1 { High } else { Low }
            report never = x given x > 4
            report ratio = mean(x) / 2
            """;

    private static JsonNode run(String options) {
        JsonNode document =
                Ran.withInput(GAME, "run - --format json " + options).json();
        assertThat(document.get("format").asInt()).isEqualTo(1);
        return document.at("/runs/0");
    }

    private static List<String> texts(JsonNode node, String... fields) {
        List<String> texts = new ArrayList<>();
        for (String field : fields) {
            texts.add(node.at("/" + field).toString());
        }
        return texts;
    }

    @Test
    void ofAnExactRun() {
        JsonNode run = run("--distribution");
        assertThat(run.get("params")).hasToString("{\"unit\":\"Unit(hp: 3)\",\"p\":\"1/2\",\"r\":\"0.25\"}");
        assertThat(texts(run, "trials", "seed", "tracks")).containsExactly("null", "null", "");
        assertThat(run.get("states").asLong()).isPositive();
        JsonNode x = run.at("/reports/x");
        assertThat(texts(x, "kind", "method", "value", "exact", "low", "high", "warnings"))
                .containsExactly("\"number\"", "\"exact\"", "2.5", "\"5/2\"", "2.5", "2.5", "[]");
        assertThat(texts(x, "min", "max", "median", "mode", "quantiles", "unlisted"))
                .containsExactly("1", "4", "2", "1", "{\"5\":1,\"25\":1,\"75\":3,\"95\":4}", "0.0");
        assertThat(x.get("sd").asDouble()).isEqualTo(Math.sqrt(1.25));
        assertThat(x.at("/distribution/2"))
                .hasToString("{\"outcome\":\"3\",\"value\":0.25,\"exact\":\"1/4\",\"low\":0.25,\"high\":0.25}");
        assertThat(texts(run.at("/reports/even"), "kind", "groups/1/by", "groups/1/exact"))
                .containsExactly("\"probability\"", "\"[true, 1]\"", "\"1/2\"");
        assertThat(texts(run.at("/reports/size"), "kind", "value", "distribution/1/outcome"))
                .containsExactly("\"category\"", "null", "\"High\"");
        assertThat(texts(run.at("/reports/never"), "value", "exact", "warnings/0/code"))
                .containsExactly("null", "null", "\"undefined\"");
        assertThat(texts(run.at("/reports/ratio"), "kind", "exact")).containsExactly("\"figure\"", "\"5/4\"");
    }

    @Test
    void ofANumericRun() {
        JsonNode reports = run("--method numeric --distribution").get("reports");
        assertThat(reports.findValues("exact")).isNotEmpty().allMatch(JsonNode::isNull);
        assertThat(reports.findValuesAsText("method")).containsOnly("numeric");
    }

    @Test
    void ofASimulationWithTracks() {
        JsonNode run = run("--chart paths --trials 1e3 --seed 7");
        assertThat(texts(run, "trials", "seed", "states")).containsExactly("1000", "7", "null");
        assertThat(run.at("/reports/x/max_trial").asLong()).isPositive();
        assertThat(run.at("/reports/never/warnings/0/code").asText()).isEqualTo("never_seen");
        assertThat(run.at("/tracks/sum")).hasSize(3);
        assertThat(run.at("/tracks/sum/2").fieldNames())
                .toIterable()
                .containsExactly("at", "going", "mean", "median", "quantiles");
    }

    @ParameterizedTest
    @CsvSource({
        "p=50%, p, 1/2",
        "p=1/3, p, 1/3",
        "p=1e6, p, 1000000",
        "p=1_000, p, 1000",
        "ｐ＝１２, p, 12",
        "size=HIGH, size, High",
        "on=False, on, false"
    })
    void aSettingIsReadAsPeopleTypeIt(String setting, String param, String value) {
        String game = "enum Size { Low, High }\nparam p = 1\nparam size = Low\nparam on = true\nreport p";
        assertThat(Ran.withInput(game, "run - --format json --set", setting)
                        .json()
                        .at("/runs/0/params/" + param)
                        .asText())
                .isEqualTo(value);
    }

    @Test
    void ofATrace() {
        JsonNode trace = Ran.of(
                        "trace winners --set max_rounds=12 --format json --events false,false,false,false,true,true,true,false,true,false,true,true")
                .json();
        List<String> stakes = new ArrayList<>();
        trace.get("said").forEach(line -> stakes.add(line.asText().replaceAll(".*stake (\\d+).*", "$1")));
        assertThat(stakes).containsExactly("1", "1", "2", "2", "2", "2", "4", "4", "4", "8", "8", "16");
        assertThat(texts(trace, "reports/money", "reports/staked", "choices"))
                .containsExactly("\"1018\"", "\"54\"", "[]");
        assertThat(trace.get("events")).hasSize(12);
    }

    @Test
    void ofAStrategy() {
        String game =
                "player me maximizes score\nlet first = d2\nlet score = if choose(me, [false, true]) { d2 } else { first }\nreport score";
        JsonNode situation = Ran.withInput(game, "strategy - --format json --at first=1")
                .json()
                .at("/situations/0");
        assertThat(situation)
                .hasToString(
                        "{\"player\":\"me\",\"line\":3,\"sees\":{\"first\":\"1\"},\"reach\":0.5,\"options\":["
                                + "{\"option\":\"false\",\"play\":0.0,\"worth\":1.0},{\"option\":\"true\",\"play\":1.0,\"worth\":1.5}]}");
    }

    @Test
    void ofAFormula() {
        JsonNode formula = Ran.of("formula old-maid-duel --over n --report a_wins --format json")
                .json();
        assertThat(formula.get("status").asText()).isEqualTo("conjectured");
        assertThat(formula.get("checked").asInt()).isGreaterThanOrEqualTo(20);
        assertThat(formula.get("pieces").findValuesAsText("when"))
                .containsExactlyInAnyOrder("n % 2 == 0", "n % 2 == 1");
        assertThat(formula.get("pieces").findValuesAsText("formula")).contains("(n + 3) / (2 * n + 4)");
    }
}
