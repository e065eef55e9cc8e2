package kachime.render.chart;

/** Keeps users' text as text in SVG and HTML. */
public final class Markup {
    private Markup() {}

    /** Escapes text for an element or a quoted attribute. A character that XML cannot hold becomes U+FFFD. */
    public static String escape(String text) {
        StringBuilder out = new StringBuilder(text.length() + 16);
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            i += Character.charCount(point);
            switch (point) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                case '\'' -> out.append("&#39;");
                default -> out.appendCodePoint(allowed(point) ? point : 0xfffd);
            }
        }
        return out.toString();
    }

    private static boolean allowed(int point) {
        if (point < ' ') {
            return point == '\n' || point == '\t' || point == '\r';
        }
        return Character.getType(point) != Character.SURROGATE && point != 0xfffe && point != 0xffff;
    }
}
