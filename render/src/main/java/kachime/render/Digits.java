package kachime.render;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import kachime.answer.Answer;
import kachime.answer.Estimate;
import kachime.answer.Fraction;
import kachime.answer.Method;

/** Numbers for people: only the digits that an answer's interval supports. */
public final class Digits {
    private static final int EXACT_DIGITS = 6;
    private static final int PROVED_DIGITS = 9;
    private static final int LONGEST_FRACTION = 64;
    private static final int NEAR_CERTAIN_DIGITS = 12;
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    private Digits() {}

    /** The answer's value, a probability in percent; "undefined" if it has none, and empty for a category. */
    public static String value(Answer answer) {
        Estimate estimate = answer.estimate();
        if (estimate == null) {
            return answer.kind() == Answer.Kind.CATEGORY
                            && !answer.distribution().isEmpty()
                    ? ""
                    : "undefined";
        }
        return value(estimate, answer.method(), answer.kind() == Answer.Kind.PROBABILITY);
    }

    /** The value of an estimate that was reached by this method. */
    public static String value(Estimate estimate, Method method, boolean percent) {
        if (Double.isInfinite(estimate.value())) {
            return infinite(estimate.value());
        }
        Fraction exact = estimate.exact();
        BigDecimal value = scaled(exact == null ? BigDecimal.valueOf(estimate.value()) : decimal(exact), percent);
        if (exact != null && exact.isWhole() && value.precision() - value.scale() <= 15) {
            return unit(plain(value.stripTrailingZeros()), percent);
        }
        int digits = method == Method.NUMERIC && exact == null ? PROVED_DIGITS : EXACT_DIGITS;
        int most = Math.max(digits - magnitude(value) - 1, magnitude(value) < 15 ? 0 : Integer.MIN_VALUE);
        double width = estimate.high() - estimate.low();
        if (exact != null || width == 0) {
            boolean below = exact == null ? estimate.value() < 1 : exact.compareTo(Fraction.ONE) < 0;
            if (exact != null && !percent && most > 0 && isRoundedToWhole(value, most)) {
                // 18499.9999999 must not pass for a whole number.
                return plain(value.setScale(most, RoundingMode.HALF_UP));
            }
            return percent && below ? belowHundred(value, most) : unit(trimmed(value, most), percent);
        }
        if (Double.isInfinite(width)) {
            return unit(trimmed(value, 2 - magnitude(value)), percent) + "?";
        }
        if (method == Method.NUMERIC) {
            int supported = -magnitude(scaled(BigDecimal.valueOf(width), percent)) - 1;
            boolean wide = estimate.value() != 0 && supported < -magnitude(value) && estimate.low() > 0;
            return wide
                    ? "about " + unit(trimmed(value, -magnitude(value)), percent)
                    : unit(trimmed(value, Math.min(most, supported)), percent);
        }
        return unit(plain(value.setScale(decimals(width / 2, percent), RoundingMode.HALF_UP)), percent);
    }

    /** The answer's bounds, rounded outward; empty if it is exact or has no value. */
    public static String interval(Answer answer) {
        Estimate estimate = answer.estimate();
        return estimate == null ? "" : interval(estimate, answer.kind() == Answer.Kind.PROBABILITY);
    }

    /** The bounds of an estimate, rounded outward; empty if it is exact. */
    public static String interval(Estimate estimate, boolean percent) {
        double width = estimate.high() - estimate.low();
        if (estimate.exact() != null || Double.isNaN(width)) {
            return "";
        }
        double size = Math.max(finite(estimate.low()), finite(estimate.high()));
        int most = 11 - magnitude(scaled(BigDecimal.valueOf(size), percent));
        int decimals = width == 0 ? most : Double.isInfinite(width) ? most - 8 : decimals(width / 2, percent);
        boolean trim = decimals >= most || Double.isInfinite(width);
        decimals = Math.min(decimals, most);
        return bound(estimate.low(), decimals, RoundingMode.FLOOR, percent, trim) + " to "
                + bound(estimate.high(), decimals, RoundingMode.CEILING, percent, trim);
    }

    /** How far a simulated value may be off to either side, in the places of {@link #value}. */
    static String margin(Estimate estimate, boolean percent) {
        double far = Math.max(estimate.high() - estimate.value(), estimate.value() - estimate.low());
        if (far == 0 || !Double.isFinite(far)) {
            return far == 0 ? "0" : "?";
        }
        return bound(
                far, decimals((estimate.high() - estimate.low()) / 2, percent), RoundingMode.CEILING, percent, false);
    }

    /** A fraction, with the middle of very long numbers left out. */
    public static String fraction(Fraction fraction) {
        if (fits(fraction, LONGEST_FRACTION)) {
            return fraction.toString();
        }
        String top = fraction.numerator().toString();
        String bottom = fraction.denominator().toString();
        int digits = top.length() - (fraction.signum() < 0 ? 1 : 0);
        if (fraction.isWhole()) {
            return shortened(top) + " (" + count(digits) + " digits)";
        }
        return shortened(top) + "/" + shortened(bottom) + " (" + count(digits) + "/" + count(bottom.length())
                + " digits)";
    }

    /** Whether a fraction takes at most so many characters. It does not write out a huge one to find that out. */
    static boolean fits(Fraction fraction, int characters) {
        return fraction.numerator().bitLength() + fraction.denominator().bitLength() < 4 * characters
                && fraction.toString().length() <= characters;
    }

    /** A param's value, with a fraction such as 9/20 as the decimal that it equals, if that is short. */
    public static String setting(String value) {
        int slash = value.indexOf('/');
        if (slash < 0) {
            return value;
        }
        try {
            BigDecimal decimal =
                    new BigDecimal(value.substring(0, slash)).divide(new BigDecimal(value.substring(slash + 1)));
            return decimal.precision() <= EXACT_DIGITS ? decimal.toPlainString() : value;
        } catch (NumberFormatException | ArithmeticException noDecimal) {
            return value;
        }
    }

    /** "1 in N" for a rare event, "all but 1 in N" for a nearly certain one, and else nothing. */
    public static String odds(Estimate probability) {
        Fraction exact = probability.exact();
        boolean rare = probability.value() < 0.5;
        BigDecimal share = exact != null
                ? decimal(rare ? exact : Fraction.ONE.subtract(exact))
                : BigDecimal.valueOf(rare ? probability.value() : 1 - probability.value());
        double doubt = probability.high() - probability.low();
        if (share.signum() <= 0 || share.doubleValue() > 0.01 || (doubt > 0 && doubt > share.doubleValue())) {
            return "";
        }
        int digits = doubt > share.doubleValue() / 10 ? 1 : doubt > share.doubleValue() / 100 ? 2 : 3;
        BigDecimal times = BigDecimal.ONE.divide(share, new MathContext(digits));
        return (rare ? "1 in " : "all but 1 in ") + inWords(times);
    }

    /** A whole number with its thousands apart. */
    public static String count(long count) {
        StringBuilder text = new StringBuilder(Long.toString(count));
        for (int at = text.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    /** A count with its noun: "1 trial", "2,000 trials". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** A number to so many significant digits, or all of a whole number's. */
    public static String significant(double number, int digits) {
        if (!Double.isFinite(number)) {
            return Double.isNaN(number) ? "undefined" : infinite(number);
        }
        BigDecimal value = BigDecimal.valueOf(number);
        boolean whole = number == Math.rint(number) && Math.abs(number) < 1e15;
        return trimmed(value, whole ? 0 : digits - magnitude(value) - 1);
    }

    /** A share in percent, with so many decimals. Only 0 shows as 0%, and only 1 as 100%. */
    public static String percent(double share, int decimals) {
        BigDecimal value = scaled(BigDecimal.valueOf(share), true);
        BigDecimal rounded = value.setScale(decimals, RoundingMode.HALF_UP);
        BigDecimal step = BigDecimal.ONE.movePointLeft(decimals);
        if (rounded.signum() == 0 && share > 0) {
            return "<" + step.toPlainString() + "%";
        }
        if (rounded.compareTo(HUNDRED) == 0 && share < 1) {
            return ">" + HUNDRED.subtract(step).toPlainString() + "%";
        }
        return rounded.toPlainString() + "%";
    }

    /** The decimals that reach the first digit of an error, or its second if the first is 1. */
    static int decimals(double error, boolean percent) {
        return -magnitude(scaled(BigDecimal.valueOf(error), percent).divide(BigDecimal.valueOf(2)));
    }

    private static boolean isRoundedToWhole(BigDecimal number, int decimals) {
        return number.setScale(decimals, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .scale()
                <= 0;
    }

    private static String bound(double bound, int decimals, RoundingMode outward, boolean percent, boolean trim) {
        if (Double.isInfinite(bound)) {
            return infinite(bound);
        }
        BigDecimal rounded = scaled(BigDecimal.valueOf(bound), percent).setScale(decimals, outward);
        return unit(plain(trim ? rounded.stripTrailingZeros() : rounded), percent);
    }

    /** What is not certain must not read as 100%. */
    private static String belowHundred(BigDecimal value, int decimals) {
        for (int more = decimals; more <= Math.max(decimals, NEAR_CERTAIN_DIGITS); more++) {
            if (value.setScale(more, RoundingMode.HALF_UP).compareTo(HUNDRED) < 0) {
                return trimmed(value, more) + "%";
            }
        }
        return "nearly 100%";
    }

    private static String inWords(BigDecimal number) {
        int thousands = magnitude(number) / 3;
        if (thousands < 2) {
            return count(number.longValue());
        }
        if (thousands > 4) {
            return scientific(number.stripTrailingZeros());
        }
        String word = thousands == 2 ? " million" : thousands == 3 ? " billion" : " trillion";
        return number.movePointLeft(3 * thousands).stripTrailingZeros().toPlainString() + word;
    }

    /** Twenty digits of a fraction, also where a double would underflow. */
    private static BigDecimal decimal(Fraction fraction) {
        BigInteger top = fraction.numerator();
        BigInteger bottom = fraction.denominator();
        // Dropping the same low bits of both keeps huge fractions cheap, and changes no digit that is shown.
        int spare = Math.max(0, Math.min(top.bitLength(), bottom.bitLength()) - 128);
        return new BigDecimal(top.shiftRight(spare))
                .divide(new BigDecimal(bottom.shiftRight(spare)), new MathContext(20));
    }

    /** The power of ten of the first digit. */
    private static int magnitude(BigDecimal number) {
        return number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
    }

    private static String trimmed(BigDecimal number, int decimals) {
        return plain(number.setScale(decimals, RoundingMode.HALF_UP).stripTrailingZeros());
    }

    private static String plain(BigDecimal number) {
        if (number.signum() == 0) {
            return number.scale() > 0 && number.scale() <= 6 ? number.toPlainString() : "0";
        }
        return magnitude(number) < -6 || magnitude(number) >= 15 ? scientific(number) : number.toPlainString();
    }

    private static String scientific(BigDecimal number) {
        return number.scaleByPowerOfTen(-magnitude(number)).toPlainString() + "e" + magnitude(number);
    }

    private static String shortened(String digits) {
        return digits.length() <= 16 ? digits : digits.substring(0, 6) + "..." + digits.substring(digits.length() - 4);
    }

    private static BigDecimal scaled(BigDecimal number, boolean percent) {
        return percent ? number.scaleByPowerOfTen(2) : number;
    }

    private static String unit(String number, boolean percent) {
        return percent ? number + "%" : number;
    }

    private static String infinite(double sign) {
        return sign > 0 ? "infinity" : "-infinity";
    }

    private static double finite(double number) {
        return Double.isFinite(number) ? Math.abs(number) : 0;
    }
}
