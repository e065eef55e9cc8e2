package kachime.interpret;

import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.base.Limits;
import kachime.value.Value;

/** The words of the faults and limits that several built-ins share. */
final class Faults {
    private static final int SHOWN_CHARACTERS = 120;
    private static final int SHOWN_PARTS = 60;

    private Faults() {}

    static KachimeException divisionByZero(Place place) {
        return KachimeException.fault(place, "division by zero", "Test the divisor first, as in `if n != 0 { ... }`.");
    }

    static KachimeException overflow(Place place, Fraction number) {
        return KachimeException.fault(
                place,
                "overflow: " + shown(Value.of(number)) + " does not fit a whole number's 64 bits",
                "Cap it with `min()`, or let it grow as a fraction by starting from `1 / 1`, or use `real()`.");
    }

    static KachimeException numberTooLarge(Place place) {
        return KachimeException.limit(
                place,
                "this number would need more than " + Limits.NUMBER_BITS + " bits",
                "Use smaller numbers, round them as the play goes, or compute with `real()`.");
    }

    static KachimeException listTooLong(Place place) {
        return KachimeException.limit(
                place,
                "this would hold more than " + Limits.LIST_LENGTH + " elements",
                "Keep a count in place of the list, or make it shorter.");
    }

    static KachimeException empty(Place place, String action) {
        return KachimeException.fault(place, "cannot " + action + ": it is empty", "Test `len(...) > 0` first.");
    }

    /** Returns a count, once it is known not to be negative; one beyond 64 bits counts as the largest. */
    static long count(Value value, Place place, String what) {
        if (value.number().signum() < 0) {
            throw KachimeException.fault(
                    place,
                    what + " is " + shown(value) + ", which is negative",
                    "Keep it at 0 or more with `max(0, ...)`.");
        }
        return Arithmetic.fitsWord(value.number()) ? value.word() : Long.MAX_VALUE;
    }

    /** Returns an index, once it is known to lie in a list of that length. */
    static int index(Value index, int length, Place place) {
        if (Arithmetic.fitsWord(index.number()) && index.word() >= 0 && index.word() < length) {
            return (int) index.word();
        }
        throw KachimeException.fault(
                place,
                "index " + shown(index) + " is out of range for a list of length " + length,
                length == 0
                        ? "The list is empty: test `len(...) > 0` first."
                        : "Indexes count from 0, so here they lie in 0.." + (length - 1) + ".");
    }

    /** Returns a value's text, cut short if it is long. */
    static String shown(Value value) {
        if (value instanceof Value.Items list && Lists.weight(list, SHOWN_PARTS) > SHOWN_PARTS) {
            StringBuilder text = new StringBuilder("[");
            for (int i = 0; i < list.parts().size() && text.length() < SHOWN_CHARACTERS / 2; i++) {
                text.append(shown(list.parts().get(i))).append(", ");
            }
            return text + "...] (length " + list.parts().size() + ")";
        }
        String text = value.toString();
        return text.length() <= SHOWN_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARACTERS / 2)) + "...";
    }
}
