package kachime.syntax;

import java.util.ArrayList;
import java.util.List;
import kachime.answer.KachimeException;
import kachime.base.Limits;
import kachime.text.Folding;
import org.jspecify.annotations.Nullable;

/** Cuts a text into tokens. It drops comments, and the line ends inside {@code ( )} and {@code [ ]}. */
final class Lexer {
    private static final char IN_STRING = '"';

    private final Source source;
    /** The text folded to ASCII twins, without its invisible characters. */
    private final char[] chars;
    /** Where each of {@link #chars} stands in the source. */
    private final int[] offsets;

    private final int length;
    private final List<Token> tokens = new ArrayList<>();
    /** The open brackets, innermost last. */
    private final StringBuilder brackets = new StringBuilder();

    private int at;
    private boolean afterSlashes;
    private @Nullable KachimeException mistake;

    Lexer(Source source) {
        this.source = source;
        String text = source.text();
        chars = new char[text.length()];
        offsets = new int[text.length() + 1];
        int kept = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Folding.isInvisible(c)) {
                chars[kept] = Source.endsLine(c) ? '\n' : Folding.fold(c);
                offsets[kept++] = i;
            }
        }
        offsets[kept] = text.length();
        length = kept;
    }

    /** All tokens. The last is {@link Kind#END}, or {@link Kind#MISTAKE} with a {@link #mistake}. */
    List<Token> tokens() {
        try {
            while (at < length) {
                token();
            }
            // An error at the end of the text points just past its last word, not at an empty line.
            while (at > 0 && (chars[at - 1] == '\n' || chars[at - 1] == ' ')) {
                at--;
            }
            add(Kind.END, at, "");
        } catch (KachimeException found) {
            mistake = found;
            add(Kind.MISTAKE, at, "");
        }
        return tokens;
    }

    @Nullable
    KachimeException mistake() {
        return mistake;
    }

    private void token() {
        char c = chars[at];
        if (c == ' ') {
            at++;
        } else if (c == '\n') {
            lineEnd();
        } else if (c == '#') {
            while (at < length && chars[at] != '\n') {
                at++;
            }
        } else if (isQuote(c)) {
            string();
        } else if (isDigit(c)) {
            number();
        } else if (startsName(codePoint())) {
            word();
        } else {
            sign();
        }
    }

    private void lineEnd() {
        boolean inBlock = brackets.isEmpty() || brackets.charAt(brackets.length() - 1) == '{';
        boolean repeated = tokens.isEmpty() || tokens.get(tokens.size() - 1).kind() == Kind.LINE_END;
        at++;
        if (inBlock && !repeated) {
            add(Kind.LINE_END, at - 1, "\n");
        }
        afterSlashes = false;
    }

    private void word() {
        int start = at;
        skipWord();
        String word = Folding.name(text(start));
        if (DiceNotation.parse(word) != null) {
            dice(start, word);
        } else {
            add(Kind.ofWord(word), start, word);
        }
    }

    private void dice(int start, String word) {
        if (peek(0) != '!') {
            add(Kind.DICE, start, word);
            return;
        }
        if (peek(1) == '=') {
            throw error(
                    at,
                    "`" + word + "!=` can be read in two ways",
                    "Put in a space: `" + word + " != …` compares a plain roll, and `" + word
                            + "! == …` an exploding one.");
        }
        at++;
        if (word.indexOf('k') >= 0 || peek(0) == 'k') {
            throw error(
                    at - 1,
                    "`!` does not combine with `kh` or `kl`",
                    "Roll the dice one by one, as in `sum(drop(sorted([d6! for _ in 1..4]), 1))`.");
        }
        add(Kind.DICE, start, word + "!");
    }

    private void number() {
        int start = at;
        digits();
        if (peek(0) == '.' && isDigit(peek(1))) {
            at++;
            digits();
        }
        int sign = peek(1) == '-' || peek(1) == '+' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
            at += 1 + sign;
            digits();
        }
        if (at < length && startsName(codePoint())) {
            String number = text(start);
            int letters = at;
            skipWord();
            String word = text(start).replace("_", "");
            if (DiceNotation.parse(word) == null) {
                throw error(
                        start, "`" + text(start) + "` is no number, dice or name", Habits.glued(number, text(letters)));
            }
            dice(start, word);
            return;
        }
        if (peek(0) == '%') {
            at++;
        }
        add(Kind.NUMBER, start, text(start));
    }

    private void digits() {
        while (isDigit(peek(0)) || (peek(0) == '_' && isDigit(peek(1)))) {
            at++;
        }
    }

    private void sign() {
        int start = at;
        for (int size = Math.min(3, length - at); size > 0; size--) {
            String sign = new String(chars, start, size);
            Kind kind = Kind.ofSign(sign);
            if (kind != Kind.MISTAKE) {
                at += size;
                nest(kind, start);
                add(kind, start, sign);
                afterSlashes |= kind == Kind.FLOOR_DIVIDE;
                return;
            }
        }
        at += Character.charCount(codePoint());
        add(Kind.FOREIGN, start, text(start));
    }

    private void nest(Kind kind, int start) {
        if (kind == Kind.OPEN_PAREN || kind == Kind.OPEN_BRACKET || kind == Kind.OPEN_BRACE) {
            open(chars[start], start);
        } else if (kind == Kind.CLOSE_PAREN || kind == Kind.CLOSE_BRACKET || kind == Kind.CLOSE_BRACE) {
            brackets.setLength(Math.max(0, brackets.length() - 1));
        }
    }

    private void open(char bracket, int start) {
        if (brackets.length() >= Limits.NESTING) {
            throw Tokens.tooDeep(token(Kind.MISTAKE, start, ""));
        }
        brackets.append(bracket);
    }

    private void string() {
        int start = at++;
        add(Kind.QUOTE, start, "\"");
        // Between plain quotes, curly quotes and full-width braces are text. Between others they are their twins.
        boolean plain = written(start) == '"' && closedByPlainQuote();
        StringBuilder piece = new StringBuilder();
        while (true) {
            if (at == length || chars[at] == '\n') {
                throw error(start, "this string has no closing quote", "End it with `\"` on the same line.");
            }
            char c = plain ? written(at) : chars[at];
            boolean brace = c == '{' || c == '}';
            if (plain ? c == '"' : isQuote(c)) {
                add(Kind.TEXT, at, piece.toString());
                add(Kind.UNQUOTE, at++, "\"");
                return;
            } else if ((brace && peek(1) == c) || (c == '\\' && "\"\\{}".indexOf(peek(1)) >= 0)) {
                piece.append(peek(1));
                at += 2;
            } else if (c == '{') {
                add(Kind.TEXT, at, piece.toString());
                piece.setLength(0);
                hole();
            } else {
                piece.append(written(at++));
            }
        }
    }

    private boolean closedByPlainQuote() {
        for (int i = at; i < length && chars[i] != '\n'; i++) {
            if (written(i) == '"') {
                return true;
            }
        }
        return false;
    }

    /** An expression in braces inside a string. */
    private void hole() {
        int start = at++;
        int outside = brackets.length();
        open(IN_STRING, start);
        add(Kind.OPEN_BRACE, start, "{");
        while (brackets.length() > outside) {
            if (at == length || chars[at] == '\n' || chars[at] == '#' || isQuote(chars[at])) {
                throw error(
                        start,
                        "this `{` in a string is not closed",
                        "Braces hold one expression with no quotes in it, as in \"HP {hp}\". For a plain brace write `{{`.");
            }
            token();
        }
    }

    private void skipWord() {
        while (at < length && continuesName(codePoint())) {
            at += Character.charCount(codePoint());
        }
    }

    private static boolean startsName(int c) {
        return c == '_' || Character.isUnicodeIdentifierStart(c);
    }

    private static boolean continuesName(int c) {
        return c == '・' || c == '･' || (Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isQuote(char c) {
        return c == '"' || c == '“' || c == '”' || c == '„';
    }

    private int codePoint() {
        return Character.codePointAt(chars, at, length);
    }

    private char peek(int ahead) {
        return at + ahead < length ? chars[at + ahead] : '\n';
    }

    private char written(int index) {
        return source.text().charAt(offsets[index]);
    }

    private String text(int start) {
        return new String(chars, start, at - start);
    }

    private Token token(Kind kind, int start, String text) {
        return new Token(kind, text, source, offsets[start], offsets[Math.max(start, at)], afterSlashes);
    }

    private void add(Kind kind, int start, String text) {
        tokens.add(token(kind, start, text));
    }

    private KachimeException error(int start, String problem, String hint) {
        return token(Kind.MISTAKE, start, "").error(problem, hint);
    }
}
