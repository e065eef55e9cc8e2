package kachime.syntax;

import java.util.Arrays;
import kachime.answer.Place;
import kachime.text.Folding;

/** A game's text under the name that errors give it. It turns offsets into lines and columns. */
public final class Source {
    /** A longer line holds many declarations, and searching it for each would take quadratic time. */
    private static final int LONGEST_COMMENTED_LINE = 1_000;

    private final String name;
    private final String text;
    private final int[] lineStarts;
    /** Cut when first asked for, so that all the places on one line share one string. */
    private final String[] lines;

    private final boolean hasSurrogates;
    private final String description;

    public Source(String name, String text) {
        this.name = name;
        this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
        this.lineStarts = lineStarts(this.text);
        this.lines = new String[lineStarts.length];
        this.hasSurrogates = this.text.codePointCount(0, this.text.length()) != this.text.length();
        this.description = firstComments();
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    Place place(int offset) {
        int line = lineOf(offset);
        int start = lineStarts[line];
        int column = hasSurrogates ? text.codePointCount(start, offset) : offset - start;
        return new Place(name, line + 1, column + 1, line(line));
    }

    /** The line of an offset, counted from 0. */
    int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found : -found - 2;
    }

    /** The comment at the top of the text, as one paragraph. */
    public String description() {
        return description;
    }

    private String firstComments() {
        int first = 0;
        while (first < lines.length - 1 && line(first).isBlank()) {
            first++;
        }
        return commentsFrom(first);
    }

    /** The comment beside a token; or else the one just above its line, unless that is the description. */
    public String commentOn(Token token) {
        int index = lineOf(token.start());
        if (line(index).length() > LONGEST_COMMENTED_LINE) {
            return "";
        }
        String beside = comment(line(index));
        if (!beside.isEmpty()) {
            return beside;
        }
        int first = index;
        while (first > 0 && isComment(first - 1)) {
            first--;
        }
        String above = commentsFrom(first);
        return above.equals(description()) ? "" : above;
    }

    private String commentsFrom(int first) {
        StringBuilder paragraph = new StringBuilder();
        for (int index = first; index < lines.length && isComment(index); index++) {
            paragraph.append(' ').append(comment(line(index)));
        }
        return paragraph.toString().strip();
    }

    private boolean isComment(int index) {
        return Folding.fold(line(index)).startsWith("#");
    }

    private static String comment(String line) {
        for (int i = 0; i < line.length(); i++) {
            if (Folding.fold(line.charAt(i)) == '#') {
                return line.substring(i + 1).strip();
            }
        }
        return "";
    }

    private String line(int index) {
        String line = lines[index];
        if (line == null) {
            int end = lineStarts[index];
            while (end < text.length() && !endsLine(text.charAt(end))) {
                end++;
            }
            line = text.substring(lineStarts[index], end);
            lines[index] = line;
        }
        return line;
    }

    static boolean endsLine(char c) {
        return c == '\n' || c == '\r' || c == '\u0085' || c == '\u2028' || c == '\u2029';
    }

    private static int[] lineStarts(String text) {
        int[] starts = new int[64];
        int count = 1;
        for (int i = 0; i < text.length(); i++) {
            if (endsLine(text.charAt(i)) && !text.startsWith("\r\n", i)) {
                if (count == starts.length) {
                    starts = Arrays.copyOf(starts, 2 * count);
                }
                starts[count++] = i + 1;
            }
        }
        return Arrays.copyOf(starts, count);
    }
}
