package kachime.project;

import static kachime.project.Invocation.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kachime.answer.Fraction;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds the command line's JSON against the reference values in cases.toml, each method to its own promise. */
class ReferenceCasesTest {
    /** Half-widths of the 95% interval, which is 4.5 standard errors. */
    private static final double SIMULATION_SLACK = 2.3;

    /** {@code round[2]} is one outcome of a report, and {@code won{2}} one group. */
    private static final Pattern PART = Pattern.compile("([^\\[{]+)([\\[{])(.*)[]}]");

    @TestFactory
    List<DynamicTest> cases() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (var group :
                new TomlMapper().readTree(ROOT.resolve("cases.toml").toFile()).properties()) {
            for (var member : group.getValue().properties()) {
                String name = group.getKey() + "." + member.getKey();
                if (name.contains(System.getProperty("cases.only", ""))) {
                    tests.add(dynamicTest(name, () -> new Case(name, member.getValue()).check()));
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private record Case(String name, JsonNode fields) {
        void check() throws IOException {
            List<String> arguments = new ArrayList<>(
                    List.of("run", ROOT.resolve(fields.get("game").asText()).toString(), "--format", "json"));
            arguments.addAll(Invocation.words(fields.path("args").asText()));
            Invocation ran = Invocation.of(arguments);
            assertThat(ran.status()).as(name + "\n" + ran.err()).isZero();
            JsonNode run = new ObjectMapper().readTree(ran.out()).at("/runs/0");
            if (arguments.contains("--trials")) {
                assertThat(run.get("trials").asText()).isEqualTo(arguments.get(arguments.indexOf("--trials") + 1));
            }
            fields.get("expect").properties().forEach(each -> checkValue(run, each.getKey(), each.getValue()));
            for (var each : fields.path("warnings").properties()) {
                List<String> seen =
                        run.get("reports").get(each.getKey()).get("warnings").findValuesAsText("code");
                List<String> wanted = texts(each.getValue());
                assertThat(seen).as(name + " " + each.getKey()).containsAll(wanted);
                assertThat(seen.isEmpty()).as(name + " warns " + seen).isEqualTo(wanted.isEmpty());
            }
        }

        /** A string is the exact value, and a float is good to {@code known_to}. */
        private void checkValue(JsonNode run, String path, JsonNode wanted) {
            String what = name + " " + path;
            double truth = wanted.isTextual() ? Fraction.parse(wanted.asText()).doubleValue() : wanted.asDouble();
            double slack = wanted.isTextual() ? 0 : fields.path("known_to").asDouble(1e-12 * Math.abs(truth));
            JsonNode reports = run.get("reports");
            Matcher part = PART.matcher(path);
            String report = part.matches()
                    ? part.group(1)
                    : reports.has(path) ? path : path.substring(0, path.lastIndexOf('.'));
            JsonNode answer = reports.required(report);
            String method = answer.get("method").asText();
            assertThat(method).as(what).isIn(texts(fields.get("methods")));
            if (part.matches()) {
                answer = part.group(2).equals("[")
                        ? row(answer.required("distribution"), "outcome", part.group(3))
                        : row(answer.required("groups"), "by", part.group(3));
            } else if (!report.equals(path)) {
                assertThat(answer.required(path.substring(report.length() + 1)).asDouble(Double.NaN))
                        .as(what)
                        .isCloseTo(truth, within(slack + Math.abs(truth) * 1e-9));
                return;
            }
            double value = answer.get("value").asDouble(Double.NaN);
            double low = answer.get("low").asDouble(Double.NaN);
            double high = answer.get("high").asDouble(Double.NaN);
            assertThat(value).as(what).isBetween(low, high);
            double widest = 2e-15 * Math.abs(truth);
            if (method.equals("exact")) {
                String exact = answer.get("exact").asText();
                assertThat(exact)
                        .as(what)
                        .isEqualTo(
                                wanted.isTextual()
                                        ? wanted.asText()
                                        : Fraction.parse(exact).toString());
                assertThat(Fraction.parse(exact).doubleValue())
                        .as(what)
                        .isEqualTo(value)
                        .isCloseTo(truth, within(slack));
            } else if (method.equals("numeric")) {
                assertThat(truth).as(what).isBetween(low - slack, high + slack);
                widest = 1.01e-9 * Math.abs(truth);
            } else {
                assertThat(value).as(what).isCloseTo(truth, within(SIMULATION_SLACK * (high - low) / 2 + slack));
                double sd = answer.path("sd").asDouble(Math.sqrt(truth * (1 - truth)));
                widest = 1.25 * 3.92 * sd / Math.sqrt(run.get("trials").asDouble());
            }
            assertThat(high - low)
                    .as(what + " width")
                    .isLessThanOrEqualTo(fields.path("width").asDouble(widest));
        }

        private JsonNode row(JsonNode rows, String key, String label) {
            return rows.valueStream()
                    .filter(row -> row.get(key).asText().equals(label))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(name + " has no " + key + " " + label));
        }

        private static List<String> texts(JsonNode list) {
            return list.valueStream().map(JsonNode::asText).toList();
        }
    }
}
