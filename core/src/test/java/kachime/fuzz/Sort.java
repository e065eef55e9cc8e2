package kachime.fuzz;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The types that random games use. */
enum Sort {
    WHOLE(null),
    FRACTION(null),
    REAL(null),
    YES_NO(null),
    SUIT(null),
    UNIT(null),
    WHOLES(WHOLE),
    FRACTIONS(FRACTION),
    REALS(REAL),
    YES_NOS(YES_NO),
    SUITS(SUIT),
    UNITS(UNIT),
    ROWS(WHOLES),
    WHOLE_BAG(WHOLE),
    SUIT_BAG(SUIT),
    UNIT_BAG(UNIT),
    FRACTION_BAG(FRACTION),
    HANDS(WHOLE_BAG),
    /** A record that holds a list, a bag and a fraction. */
    SEAT(null);

    private final @Nullable Sort element;

    Sort(@Nullable Sort element) {
        this.element = element;
    }

    Sort element() {
        return Objects.requireNonNull(element);
    }

    boolean isBag() {
        return name().endsWith("_BAG");
    }

    boolean isList() {
        return element != null && !isBag();
    }

    boolean isNumber() {
        return this == WHOLE || this == FRACTION || this == REAL;
    }

    boolean isOrdered() {
        return !isBag() && this != HANDS && this != SEAT;
    }

    /** Returns the list of this, or null if there is none. */
    @Nullable
    Sort list() {
        return holder(false);
    }

    @Nullable
    Sort bag() {
        return holder(true);
    }

    private @Nullable Sort holder(boolean bag) {
        for (Sort sort : values()) {
            if (sort.element == this && sort.isBag() == bag) {
                return sort;
            }
        }
        return null;
    }
}
