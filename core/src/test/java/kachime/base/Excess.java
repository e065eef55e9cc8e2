package kachime.base;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kachime.Game;
import kachime.Question;
import kachime.answer.KachimeException;
import kachime.answer.Method;

/** A way past a limit, and words that its refusal must hold. {@link LimitsTest} runs them under a small heap. */
enum Excess {
    FILE("larger than 1 MB", () -> load("#".repeat(Limits.FILE_BYTES + 1), "")),
    TEXT("longer than 1000000 characters", () -> check("#".repeat(Limits.FILE_BYTES + 1))),
    TABLE("larger than 20 MB", () -> load("let xs = column(\"t.csv\", \"x\")", " ".repeat(Limits.TABLE_BYTES + 1))),
    ROWS(
            "more than 1000000 rows",
            () -> Game.parse(
                    "a.game",
                    "let xs = column(\"t.csv\", \"x\")",
                    Map.of("t.csv", ("x\n" + "1\n".repeat(Limits.TABLE_ROWS + 1)).getBytes(StandardCharsets.UTF_8)))),
    BRACKETS("more than 100 deep", () -> check("let x = " + "(".repeat(100_000))),
    BLOCKS("more than 100 deep", () -> check("loop {".repeat(100_000))),
    SIGNS("more than 100 deep", () -> check("let x = " + "not ".repeat(100_000))),
    LIST_IN_ITSELF("more than 100 deep", () -> check("var x = []; x = [x]")),
    OPERATOR_CHAIN("600 levels", () -> check("let x = d6" + " + d6".repeat(50_000))),
    INDEX_CHAIN("600 levels", () -> check("var x = []; x" + "[0]".repeat(50_000) + " = 1")),
    BRANCH_CHAIN("600 levels", () -> check("var x = true; if x {}" + " else if x {}".repeat(5_000))),
    CALL_CHAIN(
            "600 levels",
            () -> check("fn f0() { return d6 }\n" + lines(5_000, i -> "fn f" + i + "() { return f" + (i - 1) + "() }")
                    + "f5000()")),
    DOUBLING_FUNCTIONS(
            "200000 parts",
            () -> check("fn f0() { return d6 }\n"
                    + lines(60, i -> "fn f" + i + "() { return f" + (i - 1) + "() + f" + (i - 1) + "() }") + "f60()")),
    DOUBLING_REPORTS("200000 parts", () -> check("let x = d6; report r0 = x\n" + doubling("report r", "+"))),
    DOUBLING_LISTS("10000000 elements", () -> check("let x0 = [1]\n" + doubling("let x", "+"))),
    DOUBLING_NUMBERS("1000000 bits", () -> check("let x0 = 3\n" + doubling("let x", "*"))),
    TOWER("1000000 bits", () -> check("report x = 10 ** 10 ** 10")),
    DIGITS("10000 digits", () -> check("report x = " + "9".repeat(900_000))),
    EXPONENT("exponent past 1000", () -> check("report x = 1e999999999")),
    MEMBERS("10000 members", () -> check("enum E {" + lines(Limits.MEMBERS + 1, i -> "m" + i) + "}")),
    FIELDS("1000 fields", () -> check("record R {" + lines(Limits.FIELDS + 1, i -> "m" + i) + "}")),
    RANGE("10000000 elements", () -> check("report x = len(1..10**12)")),
    COPIES("10000000 elements", () -> check("let x = [[[0: 10**4]: 10**4]: 10**4]")),
    DICE("1000000 dice", () -> check("report x = 1000001d6")),
    ENDLESS_CONSTANT(
            "too long to work out",
            () -> check("fn f() { var n = 0; while n >= 0 { n += 1 }; return n }; param n = f()")),
    WIDENING_CHAIN(
            "types takes too long",
            () -> check(lines(3_000, i -> "var x" + i + " = 0") + lines(2_999, i -> "x" + i + " = x" + (i + 1))
                    + "x3000 = 0.5")),
    SWEEP("100000", () -> Game.parse("a.game", "param n = 1; report n").sweep(new Question().set("n", "1..1000000"))),
    PLAYED_RANGE("10000000 elements", "var xs = 1..d2 * 10**12; xs.push(1); report x = xs[d6]"),
    PLAYED_COPIES("10000000 elements", "var xs = [0: d2 * 10**12]; xs[d6] = 1; report x = xs[d6]"),
    PLAYED_POWER("1000000 bits", "report x = 10 ** (d2 * 10**10) > 0"),
    PLAYED_SQUARES("1000000 bits", "var x = 3 / d2; for _ in 1..60 { x *= x }; report big = x > 2"),
    PLAYED_DICE("1000000", "report x = dice(d2 * 10**12, 6)"),
    PLAYED_TRIES("1000000", "report x = binomial(d2 * 10**12, 1/2)");

    private interface Attempt {
        void make() throws IOException;
    }

    final String words;
    private final Attempt[] attempts;

    Excess(String words, Attempt attempt) {
        this.words = words;
        this.attempts = new Attempt[] {attempt};
    }

    /** A game that passes the limit only while it is played, under each method. */
    Excess(String words, String game) {
        this.words = words;
        this.attempts = new Attempt[Method.values().length];
        for (Method method : Method.values()) {
            attempts[method.ordinal()] = () ->
                    Game.parse("a.game", game).run(new Question().method(method).threads(1));
        }
    }

    /** Prints the end of each attempt on a line of its own. */
    public static void main(String[] arguments) throws IOException {
        for (Excess excess : values()) {
            for (Attempt attempt : excess.attempts) {
                try {
                    attempt.make();
                    System.out.println(excess + " was not refused");
                } catch (KachimeException refusal) {
                    System.out.println(excess + " " + refusal.kind() + ": " + refusal.getMessage());
                }
            }
        }
    }

    private static void check(String game) {
        Game.parse("a.game", game);
    }

    private static void load(String game, String table) throws IOException {
        Files.writeString(Path.of("t.csv"), table);
        Game.load(Files.writeString(Path.of("a.game"), game));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.rangeClosed(1, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    /** Declarations such as {@code let x2 = x1 + x1}. */
    private static String doubling(String start, String sign) {
        String name = start.substring(start.length() - 1);
        return lines(60, i -> start + i + " = " + name + (i - 1) + sign + name + (i - 1));
    }
}
