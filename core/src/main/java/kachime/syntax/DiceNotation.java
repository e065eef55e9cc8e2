package kachime.syntax;

import org.jspecify.annotations.Nullable;

/**
 * Dice as players write them: {@code d6}, {@code 4d6kh3}, {@code 2d20kl1}, {@code 3d6!}. A number too large for a long
 * reads as {@link Long#MAX_VALUE}.
 *
 * @param kept how many dice count toward the total
 */
public record DiceNotation(long count, long sides, long kept, boolean lowest, boolean explodes) {
    /** The dice that a word spells, or null if it spells none. */
    public static @Nullable DiceNotation parse(String word) {
        int d = skipDigits(word, 0);
        if (!word.startsWith("d", d)) {
            return null;
        }
        int rest = skipDigits(word, d + 1);
        if (rest == d + 1) {
            return null;
        }
        long count = d == 0 ? 1 : number(word, 0, d);
        long sides = number(word, d + 1, rest);
        if (rest == word.length() || word.substring(rest).equals("!")) {
            return new DiceNotation(count, sides, count, false, rest < word.length());
        }
        boolean lowest = word.startsWith("kl", rest);
        if ((lowest || word.startsWith("kh", rest))
                && word.length() > rest + 2
                && skipDigits(word, rest + 2) == word.length()) {
            return new DiceNotation(count, sides, number(word, rest + 2, word.length()), lowest, false);
        }
        return null;
    }

    private static int skipDigits(String word, int from) {
        int at = from;
        while (at < word.length() && word.charAt(at) >= '0' && word.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    private static long number(String word, int from, int to) {
        return to - from > 18 ? Long.MAX_VALUE : Long.parseLong(word, from, to, 10);
    }
}
