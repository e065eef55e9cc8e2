package kachime.text;

import java.util.ArrayList;
import java.util.List;

/** Lists of values as people type them in an option. */
public final class Commas {
    private Commas() {}

    /** Splits at the commas that stand outside brackets. */
    public static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i <= text.length(); i++) {
            char next = i < text.length() ? text.charAt(i) : ' ';
            depth += next == '[' || next == '(' ? 1 : next == ']' || next == ')' ? -1 : 0;
            if (i == text.length() || (depth == 0 && (next == ',' || next == '、'))) {
                parts.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        return parts;
    }
}
