package kachime.render.chart;

/** What a chart is painted on. Coordinates are pixels from the top left. */
interface Canvas {
    int SMALL = 11;
    int NORMAL = 12;

    enum Anchor {
        START,
        MIDDLE,
        END
    }

    /** How text looks. Turned text runs upwards. */
    record Style(int size, boolean bold, Ink ink, Anchor anchor, boolean turned) {
        static Style small(Ink ink, Anchor anchor) {
            return new Style(SMALL, false, ink, anchor, false);
        }
    }

    void fill(Shape shape, Ink ink);

    void stroke(Shape shape, Ink ink, double width, boolean dashed);

    void circle(double x, double y, double radius, Ink ink);

    /** Writes one line with its baseline at {@code y}. */
    void text(String text, double x, double y, Style style);

    /** Paints only inside a rectangle while {@code painting} runs. */
    void clipped(double left, double top, double width, double height, Runnable painting);

    /** Says what to show when a reader points at a rectangle, where a reader can point. */
    default void tip(double left, double top, double width, double height, String text) {}

    /** A circle, a square, a triangle or a diamond. */
    default void marker(double x, double y, int style, Ink ink) {
        switch (style % 4) {
            case 0 -> circle(x, y, 3, ink);
            case 1 -> fill(new Shape().box(x - 2.8, y - 2.8, x + 2.8, y + 2.8), ink);
            case 2 -> fill(new Shape().move(x, y - 4).line(x + 3.8, y + 3).line(x - 3.8, y + 3), ink);
            default ->
                fill(new Shape().move(x, y - 4).line(x + 4, y).line(x, y + 4).line(x - 4, y), ink);
        }
    }
}
