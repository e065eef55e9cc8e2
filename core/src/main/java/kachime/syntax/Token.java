package kachime.syntax;

import kachime.answer.KachimeException;
import kachime.answer.Place;

/**
 * A word, number or sign, and where it stands.
 *
 * @param text its spelling after folding: ASCII for a sign or a number, NFKC for a name
 * @param afterSlashes whether a {@code //} stands before it on its line, which may have been meant as a comment
 */
public record Token(Kind kind, String text, Source source, int start, int end, boolean afterSlashes) {
    public Place place() {
        return source.place(start);
    }

    /** A mistake in the game at this token, with the way out. */
    public KachimeException error(String problem, String hint) {
        return KachimeException.fault(place(), problem, afterSlashes ? hint + " " + Habits.SLASHES : hint);
    }

    /** A limit that the game passes at this token. */
    public KachimeException limit(String problem, String hint) {
        return KachimeException.limit(place(), problem, hint);
    }

    public int line() {
        return source.lineOf(start) + 1;
    }

    boolean is(String word) {
        return kind == Kind.NAME && text.equals(word);
    }

    /** How a message refers to this token. */
    String described() {
        return switch (kind) {
            case LINE_END -> "the end of the line";
            case END -> "the end of the text";
            case QUOTE -> "a string";
            case TEXT, UNQUOTE -> "the rest of the string";
            default ->
                "`" + (text.length() > 40 ? text.substring(0, text.offsetByCodePoints(0, 20)) + "…" : text) + "`";
        };
    }
}
