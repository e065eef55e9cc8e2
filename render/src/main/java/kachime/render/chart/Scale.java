package kachime.render.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** How values are spread along an axis. All arithmetic is strict, so that it is the same on every machine. */
enum Scale {
    LINEAR,
    LOG,
    /** Logarithmic on both sides of an even stretch around 0. */
    SIGNED_LOG;

    private static final double LN_10 = StrictMath.log(10);

    /** The logarithmic scale that can show values from {@code low} up. */
    static Scale logarithmic(double low) {
        return low > 0 ? LOG : SIGNED_LOG;
    }

    double forward(double value) {
        return switch (this) {
            case LINEAR -> value;
            case LOG -> value > 0 ? StrictMath.log10(value) : Double.NEGATIVE_INFINITY;
            case SIGNED_LOG -> Math.signum(value) * StrictMath.log1p(Math.abs(value)) / LN_10;
        };
    }

    double back(double place) {
        return switch (this) {
            case LINEAR -> place;
            case LOG -> StrictMath.pow(10, place);
            case SIGNED_LOG -> Math.signum(place) * StrictMath.expm1(Math.abs(place) * LN_10);
        };
    }

    double roundDown(double low, double high) {
        if (this != LINEAR) {
            return this == LOG ? back(Math.floor(forward(low))) : low;
        }
        double step = roundStep(high / 5 - low / 5);
        return Math.floor(low / step + 1e-9) * step;
    }

    double roundUp(double low, double high) {
        if (this != LINEAR) {
            return Math.min(back(Math.ceil(forward(high))), high * 2 > high ? high * 2 : high);
        }
        double step = roundStep(high / 5 - low / 5);
        return Math.ceil(high / step - 1e-9) * step;
    }

    /** The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least {@code step}. */
    static double roundStep(double step) {
        double power = StrictMath.pow(10, Math.floor(StrictMath.log10(step)));
        double digits = step / power - 1e-9;
        return power * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
    }

    /** At most about {@code count} round values in the range, ascending. */
    List<Double> ticks(double low, double high, int count, boolean whole) {
        List<Double> powers = this == LINEAR ? List.of() : powers(low, high, count);
        if (powers.size() >= 2) {
            return powers;
        }
        double step = Math.max(whole ? 1 : 0, roundStep(high / count - low / count));
        List<Double> ticks = new ArrayList<>();
        if (step > 0 && Double.isFinite(step)) {
            // In decimals, so that three steps of 0.1 are labelled 0.3.
            BigDecimal unit = new BigDecimal(step).round(new MathContext(1));
            long last = (long) Math.floor(high / step + 1e-6);
            for (long i = (long) Math.ceil(low / step - 1e-6); i <= last && ticks.size() <= count; i++) {
                ticks.add(unit.multiply(BigDecimal.valueOf(i)).doubleValue());
            }
        }
        return ticks;
    }

    private List<Double> powers(double low, double high, int count) {
        double decades = forward(high) - forward(low);
        int step = (int) Math.max(1, roundStep(decades / count));
        int[] digits = decades * 3 <= count ? new int[] {1, 2, 5} : new int[] {1};
        // Beside 0 there is no room for 1 when the ticks are far apart.
        int first = this == LOG
                ? Math.floorDiv((int) Math.floor(forward(low)), step) * step
                : decades * 3 > count ? step : 0;
        List<Double> values = new ArrayList<>(this == LOG ? List.of() : List.of(0.0));
        for (int power = first; power <= Double.MAX_EXPONENT / 3; power += step) {
            for (int digit : digits) {
                double value = Double.parseDouble(digit + "e" + power);
                values.add(value);
                values.add(-value);
            }
        }
        values.removeIf(value -> value < low - Math.abs(low) * 1e-9 || value > high + Math.abs(high) * 1e-9);
        values.sort(null);
        return values;
    }
}
