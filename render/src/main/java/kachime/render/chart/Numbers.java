package kachime.render.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import kachime.answer.Estimate;
import kachime.answer.Fraction;

/** Numbers short enough for a chart. {@code Double.toString} is avoided, as its digits differ between JDKs. */
final class Numbers {
    private static final int LONGEST_FRACTION = 13;

    private Numbers() {}

    /** The value of a number as a game writes it, or NaN for any other text. */
    static double parse(String text) {
        try {
            int slash = text.indexOf('/');
            if (slash < 0) {
                return new BigDecimal(text).doubleValue();
            }
            BigDecimal below = new BigDecimal(text.substring(slash + 1));
            return new BigDecimal(text.substring(0, slash))
                    .divide(below, MathContext.DECIMAL128)
                    .doubleValue();
        } catch (NumberFormatException | ArithmeticException notANumber) {
            return Double.NaN;
        }
    }

    /** A param's value: {@code 9/20} is easier to read as 0.45, but {@code 1/3} is not. */
    static String label(String text) {
        double value = text.indexOf('/') < 0 ? Double.NaN : parse(text);
        return Double.isFinite(value) && plain(value, 6).equals(plain(value, 15)) ? plain(value, 6) : text;
    }

    static String tick(double value, boolean percent) {
        return percent ? percent(value, 13) : plain(value, 14);
    }

    static String percent(double share, int digits) {
        boolean tiny = share != 0 && Math.abs(share) < 0.99e-6;
        return tiny ? plain(share, digits) : plain(share * 100, digits) + "%";
    }

    /** Rounded to so many significant digits, but never to tens. */
    static String plain(double value, int digits) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "?" : value > 0 ? "∞" : "-∞";
        }
        BigDecimal exact = new BigDecimal(value);
        BigDecimal rounded = exact.round(new MathContext(digits)).stripTrailingZeros();
        int power = rounded.precision() - rounded.scale() - 1;
        if (value != 0 && (power < -5 || (power >= 9 && rounded.precision() <= power - 3))) {
            return rounded.movePointLeft(power).stripTrailingZeros().toPlainString() + "e" + power;
        }
        BigDecimal shown = power >= digits ? exact.setScale(0, RoundingMode.HALF_UP) : rounded;
        String pattern = power >= 4 ? "#,##0.####################" : "0.####################";
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(shown);
    }

    /** The value alone, to at most so many digits, and to fewer if its interval is wide. */
    static String value(Estimate estimate, boolean percent, int digits) {
        int shown = Math.min(digits, supported(estimate));
        // A chance that is not certain must not be rounded to 100%.
        while (percent
                && shown < 14
                && estimate.high() < 1
                && percent(estimate.value(), shown).equals("100%")) {
            shown++;
        }
        double value = new BigDecimal(estimate.value())
                .round(new MathContext(Math.max(shown, supported(estimate))))
                .doubleValue();
        // Only a wide interval rounds to tens.
        return percent ? percent(estimate.value(), shown) : plain(shown < digits ? value : estimate.value(), shown);
    }

    /** The value with its fraction if that is short, or with its interval if that shows. */
    static String whole(Estimate estimate, boolean percent) {
        String value = value(estimate, percent, 5);
        Fraction exact = estimate.exact();
        if (exact != null) {
            boolean brief =
                    exact.denominator().bitLength() < 64 && exact.toString().length() <= LONGEST_FRACTION;
            return brief && !exact.isWhole() ? value + " (" + exact + ")" : value;
        }
        int digits = Math.min(5, supported(estimate) + 1);
        String low = percent ? percent(estimate.low(), digits) : plain(estimate.low(), digits);
        String high = percent ? percent(estimate.high(), digits) : plain(estimate.high(), digits);
        return low.equals(high) ? value : value + " (" + low + " – " + high + ")";
    }

    private static int supported(Estimate estimate) {
        double reach = (estimate.high() - estimate.low()) / 2;
        if (!(reach > 0) || estimate.value() == 0) {
            return 15;
        }
        double digits = Math.floor(StrictMath.log10(Math.abs(estimate.value()))) - Math.floor(StrictMath.log10(reach));
        return (int) Math.max(1, Math.min(15, digits + 1));
    }
}
