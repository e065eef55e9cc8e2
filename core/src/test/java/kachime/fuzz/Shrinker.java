package kachime.fuzz;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Cuts lines, blocks and bracketed parts out of a game for as long as it goes on failing. */
final class Shrinker {
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final Predicate<String> fails;
    private final Instant end = Instant.now().plus(PATIENCE);
    private String text;

    private Shrinker(String text, Predicate<String> fails) {
        this.text = text;
        this.fails = fails;
    }

    static String shrink(String text, Predicate<String> fails) {
        Shrinker shrinker = new Shrinker(text, fails);
        for (int before = Integer.MAX_VALUE; shrinker.text.length() < before; ) {
            before = shrinker.text.length();
            shrinker.cutLines();
            shrinker.cutBrackets();
        }
        return shrinker.text;
    }

    private boolean tries(String shorter) {
        boolean better = shorter.length() < text.length() && Instant.now().isBefore(end) && fails.test(shorter);
        text = better ? shorter : text;
        return better;
    }

    private void cutLines() {
        for (int start = text.length(); start > 0; ) {
            start = text.lastIndexOf('\n', Math.min(start, text.length()) - 2) + 1;
            int next = text.indexOf('\n', start) + 1;
            if (next < 2 || text.charAt(next - 2) != '{') {
                tries(text.substring(0, start) + text.substring(next));
                continue;
            }
            int close = closing(next - 2);
            int after = close;
            while (text.startsWith("} else {", after)) {
                after = closing(after + "} else ".length());
            }
            String rest = text.substring(text.indexOf('\n', after) + 1);
            if (!tries(text.substring(0, start) + rest)) {
                tries(text.substring(0, start) + text.substring(next, close) + rest);
            }
        }
    }

    private void cutBrackets() {
        for (int open = 0; open < text.length(); open++) {
            if (text.charAt(open) != '(') {
                continue;
            }
            int close = closing(open);
            int start = open;
            while (start > 0 && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
                start--;
            }
            List<String> simpler = new ArrayList<>(List.of("1", "true", "false", "d2", "[1]", "Club"));
            for (int inner = open + 1; inner < close; inner++) {
                if (text.charAt(inner) == '(') {
                    simpler.add(text.substring(inner, closing(inner) + 1));
                    inner = closing(inner);
                }
            }
            simpler.addAll(List.of(text.substring(open + 1, close).split("[^a-z0-9]+")).stream()
                    .filter(word -> word.matches("[a-z]\\d+"))
                    .distinct()
                    .toList());
            for (String part : simpler) {
                if (tries(text.substring(0, start) + part + text.substring(close + 1))) {
                    open = start - 1;
                    break;
                }
            }
        }
    }

    private int closing(int open) {
        int depth = 0;
        for (int at = open; ; at++) {
            char sign = text.charAt(at);
            depth += "([{".indexOf(sign) >= 0 ? 1 : ")]}".indexOf(sign) >= 0 ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
    }
}
