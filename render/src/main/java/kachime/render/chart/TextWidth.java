package kachime.render.chart;

import java.util.ArrayList;
import java.util.List;

/** Estimates how wide text is in a font like Helvetica, without asking any font. */
final class TextWidth {
    private static final int FIRST_WIDE = 0x2e80;

    private TextWidth() {}

    static double of(String text, int size) {
        double width = 0;
        for (int i = 0; i < text.length(); i++) {
            width += of(text.charAt(i));
        }
        return width * size;
    }

    private static double of(char letter) {
        if (letter >= FIRST_WIDE) {
            return Character.isLowSurrogate(letter) ? 0 : 1;
        }
        if (" .,:;'!|ijlftI/[]()r-·".indexOf(letter) >= 0) {
            return 0.32;
        }
        if ("mwMW%@…∞".indexOf(letter) >= 0) {
            return 0.9;
        }
        return letter >= 'A' && letter <= 'Z' ? 0.72 : 0.57;
    }

    /** The text, with its end replaced by an ellipsis if it is too wide. */
    static String shortened(String text, int size, double width) {
        return of(text, size) <= width ? text : text.substring(0, fitting(text, size, width - size)) + "…";
    }

    /** The text in lines, broken at spaces where there are any. */
    static List<String> wrapped(String text, int size, double width) {
        List<String> lines = new ArrayList<>();
        String rest = text;
        while (!rest.isEmpty()) {
            int end = fitting(rest, size, width);
            int space = rest.lastIndexOf(' ', end);
            if (end < rest.length() && space > end / 2) {
                end = space;
            }
            lines.add(rest.substring(0, end));
            rest = rest.substring(end).strip();
        }
        return lines;
    }

    /** How many chars fit; at least one character does. */
    private static int fitting(String text, int size, double width) {
        double used = 0;
        for (int i = 0; i < text.length(); i++) {
            used += of(text.charAt(i)) * size;
            if (used > width && i > 0 && !Character.isLowSurrogate(text.charAt(i))) {
                return i;
            }
        }
        return text.length();
    }
}
