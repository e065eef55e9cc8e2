package kachime.web.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import kachime.Game;
import kachime.Play;
import kachime.Question;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.render.chart.Language;
import org.jspecify.annotations.Nullable;

/** The body of a request. Its fields are named as the options of the command line; see {@code docs/playground.md}. */
final class Call {
    private static final int MOST_BUDGET = 10;
    private static final int MOST_SITUATIONS = 10_000;
    private static final List<String> OTHER_FIELDS =
            List.of("game", "name", "tables", "format", "chart", "language", "over");

    private static final ObjectMapper READER = new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final JsonNode body;

    Call(byte[] json) {
        try {
            body = READER.readTree(json);
        } catch (IOException broken) {
            String why = broken instanceof JacksonException known ? known.getOriginalMessage() : broken.getMessage();
            throw KachimeException.wrongCall(null, "the request is not JSON", String.valueOf(why));
        }
        if (!body.path("game").isTextual()) {
            throw KachimeException.wrongCall(
                    null, "the request has no game", "Send its text, as in {\"game\": \"report x = d6\"}.");
        }
    }

    /** Checks the game. It can read the tables that came with it, and no file. */
    Game game() {
        Map<String, byte[]> tables = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> table : entries("tables")) {
            tables.put(table.getKey(), table(table.getKey(), table.getValue()));
        }
        return Game.parse(text("name", "playground.game"), text("game", ""), tables);
    }

    Question question() {
        Question question = new Question();
        for (Map.Entry<String, JsonNode> field : body.properties()) {
            if (!field.getValue().isNull() && !OTHER_FIELDS.contains(field.getKey())) {
                question = with(question, field.getKey());
            }
        }
        return "paths".equals(chart()) ? question.withTracks() : question;
    }

    @Nullable
    String chart() {
        return body.hasNonNull("chart") ? text("chart", "") : null;
    }

    String format() {
        return oneOf("format", text("format", "json"), List.of("json", "csv", "svg", "png", "html"));
    }

    Language language() {
        return oneOf("language", text("language", "en"), List.of("en", "ja")).equals("ja")
                ? Language.JAPANESE
                : Language.ENGLISH;
    }

    /** The text of a field that may be left out. */
    String text(String field, String otherwise) {
        return body.hasNonNull(field) ? scalar(field, body.get(field)) : otherwise;
    }

    /** A list of texts; one text will do for a list of one. */
    List<String> texts(String field) {
        if (!body.path(field).isArray()) {
            return body.hasNonNull(field) ? List.of(text(field, "")) : List.of();
        }
        List<String> texts = new ArrayList<>();
        body.get(field).forEach(item -> texts.add(scalar(field, item)));
        return texts;
    }

    boolean flag(String field) {
        return oneOf(field, text(field, "false"), List.of("true", "false")).equals("true");
    }

    /** The tables as they were sent, to tell this call from others. */
    String tables() {
        return body.path("tables").toString();
    }

    private Question with(Question question, String field) {
        return switch (field) {
            case "set", "play", "at" -> withPairs(question, field);
            case "report" -> withReports(question);
            case "method" -> withMethod(question);
            case "budget" ->
                question.budget(atMost(field, number(field, text(field, "")).doubleValue(), MOST_BUDGET));
            case "trials" -> question.trials(whole(field));
            case "seed" -> question.seed(whole(field));
            case "within" -> withError(question, text(field, "").strip());
            case "distribution" -> flag(field) ? question.withDistributions() : question;
            case "trial" -> question.trial(whole(field));
            case "events" -> question.events(texts(field));
            case "where" -> question.where(text(field, ""));
            case "grid" -> withGrid(question, texts(field));
            case "mistakes" -> flag(field) ? question.withMistakes() : question;
            case "rule" -> question.shortRule(flag(field));
            case "top" -> question.top((int) atMost(field, (double) whole(field), MOST_SITUATIONS));
            default ->
                throw KachimeException.wrongCall(
                        null,
                        "a request has no field `" + field + "`",
                        "The fields are " + String.join(", ", OTHER_FIELDS) + ", set, play, report, method, budget,"
                                + " trials, seed, within, distribution, trial, events, where, at, grid, mistakes, rule"
                                + " and top.");
        };
    }

    private Question withPairs(Question question, String field) {
        for (Map.Entry<String, JsonNode> pair : entries(field)) {
            String name = pair.getKey();
            String value = scalar(field + "." + name, pair.getValue());
            question = switch (field) {
                case "set" -> question.set(name, value);
                case "at" -> question.at(name, value);
                default -> question.play(name, Play.valueOf(constant("play", value, "best", "random", "usual")));
            };
        }
        return question;
    }

    private Question withReports(Question question) {
        for (String report : texts("report")) {
            question = question.report(report);
        }
        return question;
    }

    private Question withMethod(Question question) {
        String method = constant("method", text("method", ""), "auto", "exact", "numeric", "simulate");
        return method.equals("AUTO") ? question.auto() : question.method(Method.valueOf(method));
    }

    private static Question withError(Question question, String error) {
        return error.endsWith("%")
                ? question.withinShare(number("within", error.substring(0, error.length() - 1))
                        .scaleByPowerOfTen(-2)
                        .doubleValue())
                : question.within(number("within", error).doubleValue());
    }

    private static Question withGrid(Question question, List<String> variables) {
        if (variables.size() != 2) {
            throw mustBe("grid", "a list of two variables");
        }
        return question.grid(variables.get(0), variables.get(1));
    }

    private Iterable<Map.Entry<String, JsonNode>> entries(String field) {
        if (body.hasNonNull(field) && !body.get(field).isObject()) {
            throw mustBe(field, "an object of names and values");
        }
        return body.path(field).properties();
    }

    private long whole(String field) {
        try {
            return number(field, text(field, "")).longValueExact();
        } catch (ArithmeticException notWhole) {
            throw mustBe(field, "a whole number of at most 18 digits");
        }
    }

    private static BigDecimal number(String field, String text) {
        try {
            return new BigDecimal(
                    Normalizer.normalize(text, Normalizer.Form.NFKC).strip().replace("_", ""));
        } catch (NumberFormatException noNumber) {
            throw mustBe(field, "a number, such as 1000 or 1e6");
        }
    }

    private static double atMost(String field, double value, int most) {
        if (value > most) {
            throw KachimeException.limit(
                    null,
                    "`" + field + "` is at most " + most + " in the playground",
                    "Use the command line for more.");
        }
        return Math.max(value, 0);
    }

    private static byte[] table(String name, JsonNode table) {
        if (table.isTextual()) {
            return table.asText().getBytes(UTF_8);
        }
        if (!table.path("base64").isTextual()) {
            throw mustBe("tables." + name, "the table's text, or {\"base64\": its bytes}");
        }
        try {
            return Base64.getDecoder().decode(table.get("base64").asText());
        } catch (IllegalArgumentException broken) {
            throw mustBe("tables." + name, "valid Base64");
        }
    }

    private static String scalar(String field, JsonNode value) {
        if (value.isContainerNode() || value.isNull()) {
            throw mustBe(field, "a string, a number, true or false");
        }
        return value.asText();
    }

    private static String constant(String field, String word, String... words) {
        return oneOf(field, word, List.of(words)).toUpperCase(Locale.ROOT);
    }

    private static String oneOf(String field, String word, List<String> words) {
        if (!words.contains(word)) {
            throw mustBe(field, "one of " + String.join(", ", words));
        }
        return word;
    }

    private static KachimeException mustBe(String field, String what) {
        return KachimeException.wrongCall(null, "`" + field + "` must be " + what, "");
    }
}
