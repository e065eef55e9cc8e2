package kachime.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import kachime.answer.KachimeException;
import kachime.check.Rulebook;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedGamesTest {
    /** In Shift_JIS, the second byte of 表 and 能 is a backslash. */
    private static final String GAME = """
            # 確率の表
            param ダメージ = (12 - 2) * 3 / 4
            param 能 = ダメージ >= 50%
            say "表 {ダメージ}"
            """;

    private static final String PARAMS = "{ダメージ=15/2, 能=true}";

    private static String params(byte[] bytes) throws IOException {
        String text = TextFiles.game("a.game", new ByteArrayInputStream(bytes));
        return Rulebook.parse("a.game", text, TextFiles.tables(Map.of()))
                .check(Map.of())
                .program()
                .params()
                .toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UTF-8",
                "UTF-16",
                "UTF-16LE",
                "UTF-16BE",
                "x-UTF-16LE-BOM",
                "X-UTF-32LE-BOM",
                "Shift_JIS",
                "EUC-JP"
            })
    void readsEachEncoding(String encoding) throws IOException {
        assertThat(params(GAME.getBytes(Charset.forName(encoding)))).isEqualTo(PARAMS);
    }

    static Stream<Named<UnaryOperator<String>>> edits() {
        return Stream.of(
                Named.of("byte-order mark", text -> "\uFEFF" + text),
                Named.of("CRLF", text -> text.replace("\n", "\r\n")),
                Named.of("CR", text -> text.replace("\n", "\r")),
                Named.of("tabs", text -> text.replace(" ", "\t")),
                Named.of("no-break spaces", text -> text.replace(" ", "\u00A0")),
                Named.of("zero-width spaces", text -> text.replace("a", "a\u200B")
                        .replace("1", "1\u200B")),
                Named.of("curly quotes", text -> text.replace("\"表", "“表").replace("\"", "”")),
                Named.of("dashes", text -> text.replace("-", "–")),
                Named.of("half-width kana", text -> text.replaceFirst("ダメージ", "ﾀﾞﾒｰｼﾞ")),
                Named.of("separate accents", text -> text.replaceFirst("ダ", "タ\u3099")),
                Named.of("full width", SavedGamesTest::fullWidth));
    }

    private static String fullWidth(String text) {
        StringBuilder wide = new StringBuilder();
        text.chars().forEach(c -> wide.append((char) (c == ' ' ? '　' : c > ' ' && c <= '~' ? c - '!' + '！' : c)));
        return wide.toString();
    }

    @ParameterizedTest
    @MethodSource("edits")
    void readsWhatEditorsMakeOfIt(UnaryOperator<String> edit) throws IOException {
        assertThat(params(edit.apply(GAME).getBytes(StandardCharsets.UTF_8))).isEqualTo(PARAMS);
    }

    @Test
    void readsWesternText() throws IOException {
        byte[] bytes = "# Würfel – “fair”\nparam größe = 2 × 3\n".getBytes(Charset.forName("windows-1252"));
        assertThat(params(bytes)).isEqualTo("{größe=6}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void countsLinesAlike(String end) {
        assertRefused(
                ("let a = 1" + end + end + "let 値 = b" + end).getBytes(StandardCharsets.UTF_8),
                "a.game:3:9",
                "unknown name");
        assertRefused(("let a = 1" + end + "let\0" + end + "b").getBytes(StandardCharsets.UTF_8), "a.game:2:4", "NUL");
    }

    @Test
    void pointsAtDamage() {
        byte[] bytes = GAME.getBytes(StandardCharsets.UTF_8);
        bytes["# 確率の表\npa".getBytes(StandardCharsets.UTF_8).length] = (byte) 0xFF;
        assertRefused(bytes, "a.game:2:3", "not UTF-8");
    }

    private static void assertRefused(byte[] bytes, String place, String cause) {
        KachimeException error = catchThrowableOfType(KachimeException.class, () -> params(bytes));
        assertThat(error).hasMessageContaining(cause);
        assertThat(error.place().orElseThrow()).hasToString(place);
    }

    @ParameterizedTest
    @CsvSource({
        "50%, 1/2",
        "-1/3, -1/3",
        "1e6, 1000000",
        "2.5E-1, 1/4",
        "1_000, 1000",
        "１２．５％, 1/8",
        "−3, -3",
        "+4, 4",
        ".5, 1/2",
        "' 7 ', 7",
        "12345678901234567890, 12345678901234567890",
        "'', null",
        "1/0, null",
        "'1,000', null",
        "1__0, null",
        "1e, null",
        "1e99999999999, null",
        "0x10, null",
        "NaN, null",
        "1/2/3, null",
        "%, null"
    })
    void readsNumbersInOptions(String typed, String number) {
        assertThat(String.valueOf(Numbers.parse(typed))).isEqualTo(number);
    }
}
