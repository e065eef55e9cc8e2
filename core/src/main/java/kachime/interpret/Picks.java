package kachime.interpret;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.model.Weights;
import kachime.random.Stream;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** The events that give one of several values. */
final class Picks {
    private Picks() {}

    static BigInteger below(Stream stream, BigInteger n) {
        return n.bitLength() < Long.SIZE ? BigInteger.valueOf(stream.below(n.longValue())) : stream.below(n);
    }

    /** Returns a pick among equally likely elements; {@code text} names it, unless it is a plain {@code pick}. */
    static Draw among(List<Value> elements, @Nullable String text, Type type, Place place) {
        if (elements.isEmpty()) {
            throw Faults.empty(place, "pick from this list");
        }
        return new Among(elements, null, text, type, place);
    }

    static Draw weighted(List<Value> elements, List<Value> weights, Type type, Place place) {
        if (elements.size() != weights.size()) {
            throw KachimeException.fault(
                    place,
                    "there are " + elements.size() + " elements to pick from, but " + weights.size() + " weights",
                    "Give one weight for each element.");
        }
        if (elements.isEmpty()) {
            throw Faults.empty(place, "pick from this list");
        }
        List<Value> possible = new ArrayList<>();
        List<Fraction> shares = new ArrayList<>();
        for (int i = 0; i < weights.size(); i++) {
            Fraction weight = weights.get(i).number();
            if (weight.signum() < 0) {
                throw KachimeException.fault(
                        place,
                        "the weight " + Faults.shown(weights.get(i)) + " is negative",
                        "Keep each weight at 0 or more with `max(0, ...)`.");
            }
            if (weight.signum() > 0) {
                possible.add(elements.get(i));
                shares.add(weight);
            }
        }
        if (possible.isEmpty()) {
            throw KachimeException.fault(place, "all the weights are 0", "Make sure that one of them is above 0.");
        }
        String text =
                "pick(" + Faults.shown(new Value.Items(elements)) + ", " + Faults.shown(new Value.Items(weights)) + ")";
        return new Among(possible, Weights.of(shares), text, type, place);
    }

    /** An element, by weights that are all positive. */
    static final class Among extends Draw {
        private final List<Value> elements;
        private final @Nullable Weights weights;
        private final @Nullable String text;

        Among(List<Value> elements, @Nullable Weights weights, @Nullable String text, Type type, Place place) {
            super(type, place);
            this.elements = elements;
            this.weights = weights;
            this.text = text;
        }

        @Override
        Value from(Stream stream) {
            if (weights == null) {
                return elements.get((int) stream.below(elements.size()));
            }
            int i = 0;
            for (BigInteger left = below(stream, weights.total()); left.compareTo(weights.weight(i)) >= 0; i++) {
                left = left.subtract(weights.weight(i));
            }
            return elements.get(i);
        }

        @Override
        boolean allows(Value outcome) {
            return Operations.indexOf(elements, outcome) >= 0;
        }

        @Override
        SortedMap<Value, Fraction> outcomes(int limit) {
            SortedMap<Value, Fraction> outcomes = new TreeMap<>();
            for (int i = 0; i < elements.size(); i++) {
                Fraction share = weights == null ? Fraction.of(1, elements.size()) : weights.exact(i);
                outcomes.merge(elements.get(i), share, Fraction::add);
                requireFew(outcomes.size(), limit);
            }
            return outcomes;
        }

        @Override
        String text() {
            return text != null ? text : "pick(" + Faults.shown(new Value.Items(elements)) + ")";
        }

        @Override
        String possible() {
            return "one of " + Faults.shown(Lists.distinct(elements));
        }
    }

    /** A number of a range, which is never built. */
    static final class InRange extends Draw {
        private final Fraction first;
        private final Fraction length;
        private final @Nullable String text;

        InRange(Value first, Fraction length, @Nullable String text, Place place) {
            super(Type.WHOLE, place);
            this.text = text;
            this.first = first.number();
            this.length = length;
            if (length.signum() == 0) {
                throw KachimeException.fault(
                        place, "cannot pick from this range: it is empty", "`a..b` is empty if b is below a.");
            }
        }

        private Fraction last() {
            return first.add(length).subtract(Fraction.ONE);
        }

        @Override
        Value from(Stream stream) {
            return Value.of(first.add(Fraction.of(below(stream, length.numerator()))));
        }

        @Override
        boolean allows(Value outcome) {
            return within(outcome, first, last());
        }

        @Override
        SortedMap<Value, Fraction> outcomes(int limit) {
            return uniform(
                    first.longValueExact(),
                    Arithmetic.fitsWord(length) ? length.longValueExact() : Long.MAX_VALUE,
                    limit);
        }

        @Override
        String text() {
            return text != null ? text : "pick(" + first + ".." + last() + ")";
        }

        @Override
        String possible() {
            return "a whole number in " + first + ".." + last();
        }
    }
}
