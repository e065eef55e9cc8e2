package kachime.syntax;

import java.util.List;
import kachime.answer.KachimeException;
import kachime.base.Limits;
import org.jspecify.annotations.Nullable;

/** The parsers' place in a text's tokens, and the errors for a token that does not belong there. */
final class Tokens {
    private final List<Token> tokens;
    private final @Nullable KachimeException mistake;
    private int next;
    private int depth;

    Tokens(Source source) {
        if (source.text().length() > Limits.FILE_BYTES) {
            throw KachimeException.limit(
                    source.place(0),
                    "the game is longer than " + Limits.FILE_BYTES + " characters",
                    "Move long lists of numbers to a table, and read them with `column`.");
        }
        Lexer lexer = new Lexer(source);
        tokens = lexer.tokens();
        mistake = lexer.mistake();
    }

    Token peek() {
        return peek(0);
    }

    /** The token so many places ahead, or behind if negative; the first or last if there is none. */
    Token peek(int ahead) {
        return tokens.get(Math.max(0, Math.min(next + ahead, tokens.size() - 1)));
    }

    boolean at(Kind kind) {
        return peek().kind() == kind;
    }

    Token advance() {
        Token token = peek();
        if (token.kind() == Kind.MISTAKE && mistake != null) {
            throw mistake;
        }
        next++;
        return token;
    }

    /** Takes an operator or another sign after which a statement goes on past a line end. */
    Token advanceAndGoOn() {
        Token token = advance();
        take(Kind.LINE_END);
        return token;
    }

    boolean take(Kind kind) {
        if (!at(kind)) {
            return false;
        }
        next++;
        return true;
    }

    boolean takeWord(String word) {
        return peek().is(word) && take(Kind.NAME);
    }

    Token expect(Kind kind, String wanted, String hint) {
        if (!at(kind)) {
            throw unexpected(wanted, hint);
        }
        return advance();
    }

    Token name(String ofWhat, String example) {
        Token token = peek();
        if (token.kind() == Kind.DICE) {
            throw token.error(
                    token.described() + " means dice, so it cannot be a name", "Choose another name, such as `die_1`.");
        }
        if (token.kind().isKeyword()) {
            throw token.error(token.described() + " is a keyword, so it cannot be a name", "Choose another name.");
        }
        return expect(Kind.NAME, "the name of " + ofWhat, "Write it as in `" + example + "`.");
    }

    /** Takes the bracket that closes {@code opening}. */
    void close(Token opening, Kind closing, String wanted) {
        if (take(closing)) {
            return;
        }
        String sign = closing == Kind.CLOSE_PAREN ? "`)`" : closing == Kind.CLOSE_BRACKET ? "`]`" : "`}`";
        if (at(Kind.END)) {
            throw opening.error(
                    "this " + opening.described() + " is never closed", "Add the " + sign + " that ends it.");
        }
        throw unexpected(
                wanted.isEmpty() ? sign : wanted + " or " + sign,
                "The " + opening.described() + " on line " + opening.line() + " is still open.");
    }

    /** The error for the next token. A habit from another language gets its own way out in place of the hint. */
    KachimeException unexpected(String wanted, String hint) {
        Token token = peek();
        if (token.kind() == Kind.MISTAKE && mistake != null) {
            return mistake;
        }
        KachimeException habit = Habits.explain(peek(-1), token, peek(1));
        return habit != null ? habit : token.error("expected " + wanted + ", but found " + token.described(), hint);
    }

    /** The text from a token up to the last one taken, with one space wherever the source has a gap. */
    String textFrom(int mark) {
        StringBuilder text = new StringBuilder();
        for (int i = mark; i < next; i++) {
            Token token = tokens.get(i);
            if (token.kind() != Kind.LINE_END) {
                boolean gap = i > mark
                        && (tokens.get(i - 1).end() < token.start()
                                || tokens.get(i - 1).kind() == Kind.LINE_END);
                text.append(gap ? " " : "").append(token.text());
            }
        }
        return text.toString();
    }

    int mark() {
        return next;
    }

    /** Counts a step into nested text, so that no game can overflow the stack. */
    void enter() {
        if (++depth > Limits.NESTING) {
            throw tooDeep(peek());
        }
    }

    void leave() {
        depth--;
    }

    static KachimeException tooDeep(Token token) {
        return token.limit(
                "this is nested more than " + Limits.NESTING + " deep", "Give the inner parts names with `let`.");
    }
}
