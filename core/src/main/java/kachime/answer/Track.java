package kachime.answer;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * How a tracked value moves over many simulated plays.
 *
 * @param name the text of the tracked expression
 * @param axis the text of the expression after {@code by}
 * @param points at most 1,000, ascending
 * @param samples a few single plays
 */
public record Track(String name, String axis, List<Point> points, List<Sample> samples) implements Serializable {
    public Track {
        points = List.copyOf(points);
        samples = List.copyOf(samples);
    }

    /**
     * All plays at one place on the axis. A play that has ended keeps its last value.
     *
     * @param going the share of the plays that have not ended
     * @param quantiles for 5, 25, 75 and 95 percent
     */
    public record Point(double at, double going, double mean, double median, Map<Integer, Double> quantiles)
            implements Serializable {
        public Point {
            quantiles = Copies.sorted(quantiles);
        }
    }

    /** One trial's values, each at the place with the same index, until the play ended. */
    public record Sample(long trial, List<Double> at, List<Double> values) implements Serializable {
        public Sample {
            at = List.copyOf(at);
            values = List.copyOf(values);
        }
    }
}
