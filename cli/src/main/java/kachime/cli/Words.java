package kachime.cli;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kachime.answer.KachimeException;
import kachime.render.Commands;
import kachime.text.Commas;
import kachime.text.Spelling;

/** Reads the values of options, as people type them. */
final class Words {
    private static final int LARGEST_EXPONENT = 300;

    private Words() {}

    static KachimeException wrong(String message, String hint) {
        return KachimeException.wrongCall(null, message, hint);
    }

    /** A sentence with a space after it, or nothing. */
    static String didYouMean(String word, Object[] known) {
        String nearest = Spelling.closest(word, names(known));
        return nearest == null ? "" : "Did you mean " + nearest + "? ";
    }

    static <T> T oneOf(Option option, String word, T[] choices) {
        for (T choice : choices) {
            if (choice.toString().equalsIgnoreCase(plain(word))) {
                return choice;
            }
        }
        throw wrong(
                option + " cannot be " + Commands.quoted(word),
                didYouMean(word, choices) + "It takes: " + String.join(", ", names(choices)) + ".");
    }

    /** Reads {@code 1000}, {@code 1_000}, {@code 1,000} or {@code 1e3}. */
    static long whole(Option option, String word, long least, long most) {
        BigDecimal number = decimal(option, word, plain(word));
        boolean inRange =
                number.compareTo(BigDecimal.valueOf(least)) >= 0 && number.compareTo(BigDecimal.valueOf(most)) <= 0;
        if (!inRange || number.stripTrailingZeros().scale() > 0) {
            String range = most == Long.MAX_VALUE
                    ? (least < 0 ? "of at most 18 digits" : "from " + least + " to 9e18")
                    : "from " + least + " to " + most;
            throw wrong(option + " cannot be " + Commands.quoted(word), "It takes a whole number " + range + ".");
        }
        return number.longValueExact();
    }

    /** Reads {@code 0.5}, {@code 1e-3}, {@code 1/2} or {@code 50%}. */
    static double positive(Option option, String word) {
        String text = plain(word);
        int slash = text.indexOf('/');
        double number;
        if (slash >= 0) {
            number = decimal(option, word, text.substring(0, slash)).doubleValue()
                    / decimal(option, word, text.substring(slash + 1)).doubleValue();
        } else if (text.endsWith("%")) {
            number = decimal(option, word, text.substring(0, text.length() - 1))
                    .movePointLeft(2)
                    .doubleValue();
        } else {
            number = decimal(option, word, text).doubleValue();
        }
        if (!(number > 0 && Double.isFinite(number))) {
            throw wrong(option + " cannot be " + Commands.quoted(word), "It takes a number above 0.");
        }
        return number;
    }

    /** Reads a number of seconds. */
    static Duration duration(Option option, String word) {
        return Duration.ofMillis((long) Math.ceil(1000 * positive(option, word)));
    }

    /** Splits {@code name=value}. */
    static Map.Entry<String, String> pair(Option option, String word) {
        String text = plain(word);
        int equals = text.indexOf('=');
        if (equals <= 0 || equals == text.length() - 1) {
            throw wrong(option + " takes " + option.operand + ", not " + Commands.quoted(word), option.description);
        }
        return Map.entry(
                text.substring(0, equals).strip(), text.substring(equals + 1).strip());
    }

    /** Splits at the commas that stand outside brackets. */
    static List<String> list(String word) {
        return word.isBlank() ? List.of() : Commas.split(plain(word));
    }

    /** With full-width forms as their ASCII twins, and no space around. */
    static String plain(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.charAt(i) > 127) {
                return Normalizer.normalize(word, Normalizer.Form.NFKC).strip();
            }
        }
        return word.strip();
    }

    private static BigDecimal decimal(Option option, String word, String text) {
        boolean grouped = text.indexOf(',') > 0 && text.matches("[1-9]\\d{0,2}(,\\d{3})+");
        try {
            BigDecimal number = new BigDecimal(
                    (grouped ? text.replace(",", "") : text).replace("_", "").strip());
            if (Math.abs((long) number.scale()) > LARGEST_EXPONENT) {
                throw wrong(option + " cannot be " + Commands.quoted(word), "That is far out of range.");
            }
            return number;
        } catch (NumberFormatException notANumber) {
            throw wrong(
                    option + " takes a number, not " + Commands.quoted(word), "Write it like 1000, 1_000, 1e6 or 0.5.");
        }
    }

    private static List<String> names(Object[] things) {
        List<String> names = new ArrayList<>();
        for (Object thing : things) {
            names.add(thing.toString());
        }
        return names;
    }
}
