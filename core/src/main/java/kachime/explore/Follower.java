package kachime.explore;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import kachime.flow.Layout;
import kachime.flow.Point;
import kachime.jvm.Adviser;
import kachime.jvm.Explorer;
import kachime.jvm.cell.Bytes;
import kachime.jvm.cell.Wholes;
import kachime.model.Mix;
import kachime.model.Strategy;
import org.jspecify.annotations.Nullable;

/** Finds a play's place in the model of a solved strategy. It is for one thread, and asks for the strategy late. */
final class Follower implements Adviser {
    /** For plans in which no choice follows a strategy. */
    static final Supplier<Strategy> NO_STRATEGY = new Supplier<>() {
        @Override
        public Strategy get() {
            throw new IllegalStateException("no choice here follows a strategy");
        }
    };

    private final Supplier<Strategy> source;
    private final Bytes loose = new Bytes();
    private @Nullable Strategy strategy;
    private @Nullable Point[] points = new Point[0];

    Follower(Supplier<Strategy> source) {
        this.source = source;
    }

    private Strategy strategy() {
        if (strategy == null) {
            strategy = source.get();
        }
        return strategy;
    }

    private Explorer explorer() {
        return ((ExploredModel) strategy().model()).explorer();
    }

    private Point point(int site) {
        if (site >= points.length) {
            points = Arrays.copyOf(points, site + 1);
        }
        Point point = points[site];
        if (point == null) {
            point = Objects.requireNonNull(explorer().plan().choice(site));
            points[site] = point;
        }
        return point;
    }

    @Override
    public int state(int site, Bytes seen) {
        int end = seen.at();
        seen.rewind();
        Point point = point(site);
        List<Layout.Digit> digits = point.layout().packed();
        int packed = 0;
        for (int i = 0; i < digits.size(); i++) {
            Layout.Digit digit = digits.get(i);
            packed += Wholes.digit(seen.get(), digit.low(), digit.size()) * digit.stride();
        }
        loose.copy(seen, end);
        return explorer().find(point.number(), point.layout().loose().isEmpty() ? null : loose, packed);
    }

    @Override
    public Mix at(int state, boolean maximizer, int memory) {
        return strategy().at(state, maximizer, memory);
    }
}
