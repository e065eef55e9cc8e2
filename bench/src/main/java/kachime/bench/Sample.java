package kachime.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What a run took. A run that failed has NaN for both figures.
 *
 * @param megabytes the peak of resident memory
 * @param cutOff whether it was stopped at the time-out, which makes both figures lower bounds
 */
record Sample(double seconds, double megabytes, boolean cutOff) {
    static final Sample FAILED = new Sample(Double.NaN, Double.NaN, false);

    boolean failed() {
        return Double.isNaN(seconds);
    }

    static Sample median(List<Sample> samples) {
        if (samples.stream().anyMatch(Sample::failed)) {
            return FAILED;
        }
        boolean cutOff = samples.stream().anyMatch(Sample::cutOff);
        return new Sample(median(samples, Sample::seconds), median(samples, Sample::megabytes), cutOff);
    }

    private static double median(List<Sample> samples, ToDoubleFunction<Sample> figure) {
        double[] sorted = samples.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }
}
