package kachime.render.chart;

import java.util.ArrayList;
import java.util.List;

/** Straight strokes, in pixels. */
final class Shape {
    record Step(boolean drawn, double x, double y) {}

    final List<Step> steps = new ArrayList<>();

    Shape move(double x, double y) {
        steps.add(new Step(false, x, y));
        return this;
    }

    Shape line(double x, double y) {
        Step last = steps.get(steps.size() - 1);
        if (!last.drawn || Math.abs(last.x - x) + Math.abs(last.y - y) >= 0.1) {
            steps.add(new Step(true, x, y));
        }
        return this;
    }

    Shape box(double x0, double y0, double x1, double y1) {
        return move(x0, y0).line(x1, y0).line(x1, y1).line(x0, y1);
    }
}
