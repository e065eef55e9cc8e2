package kachime.render.chart;

import kachime.answer.KachimeException;
import org.jspecify.annotations.Nullable;

/** The values of {@code --chart}. */
public enum ChartKind {
    /** Whichever fits the answer. */
    AUTO("auto"),
    BARS("bars"),
    CUMULATIVE("cumulative"),
    AT_LEAST("at-least"),
    LINES("lines"),
    GRID("grid"),
    PATHS("paths");

    private final String word;

    ChartKind(String word) {
        this.word = word;
    }

    /** Reads the option's value, which is null if the option was not given. */
    public static ChartKind of(@Nullable String word) {
        for (ChartKind kind : values()) {
            if (word == null || kind.word.equals(word)) {
                return kind;
            }
        }
        throw KachimeException.wrongCall(
                null, "there is no chart called " + word, "The charts are " + String.join(", ", Charts.KINDS) + ".");
    }

    @Override
    public String toString() {
        return word;
    }
}
