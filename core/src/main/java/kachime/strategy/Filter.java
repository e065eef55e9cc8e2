package kachime.strategy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.model.Situation;
import kachime.text.Folding;
import kachime.text.Numbers;
import kachime.text.Spelling;
import kachime.tree.Player;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** The situations that {@code --at} asks about. Besides variables it takes {@code player} and {@code line}. */
final class Filter {
    private final List<Condition> conditions = new ArrayList<>();

    Filter(Map<String, String> at) {
        at.forEach((name, typed) -> conditions.add(new Condition(name, typed)));
    }

    boolean keepsAll() {
        return conditions.isEmpty();
    }

    boolean keeps(Situation situation, Map<String, Value> sees) {
        boolean keeps = true;
        // Every condition sees every situation, so that each can tell which values there are.
        for (Condition condition : conditions) {
            keeps &= condition.holds(situation, sees);
        }
        return keeps;
    }

    /** Once all situations were seen, refuses what none of them has, and explains each value that never occurs. */
    List<String> finish() {
        List<String> notes = new ArrayList<>();
        for (Condition condition : conditions) {
            if (condition.missed.isEmpty() && !condition.held) {
                condition.wanted.require();
            } else if (!condition.held) {
                notes.add(condition.explain());
            }
        }
        return notes;
    }

    private static final class Condition {
        private static final int LISTED = 8;

        private final Wanted wanted;
        private final String typed;
        private final String squeezed;
        private final @Nullable Fraction low;
        private final @Nullable Fraction high;

        /** Some of the values that did not fit, with the least and the greatest. */
        private final NavigableSet<Missed> missed = new TreeSet<>();

        private boolean held;

        /** Numbers come first, by size. Variables of one name may differ in type, so all else goes by its text. */
        private record Missed(@Nullable Fraction number, String text) implements Comparable<Missed> {
            @Override
            public int compareTo(Missed other) {
                if (number != null && other.number != null) {
                    return number.compareTo(other.number);
                }
                return number != null ? -1 : other.number != null ? 1 : text.compareTo(other.text);
            }
        }

        Condition(String name, String typed) {
            this.wanted = new Wanted("--at", name);
            this.typed = Folding.name(typed).strip();
            this.squeezed = squeeze(this.typed);
            int dots = this.typed.indexOf("..");
            low = Numbers.parse(dots < 0 ? this.typed : this.typed.substring(0, dots));
            high = dots < 0 ? low : Numbers.parse(this.typed.substring(dots + 2));
            if (low != null && high != null && low.compareTo(high) > 0) {
                throw wrong("the range is empty", "Write its lower end first.");
            }
        }

        boolean holds(Situation situation, Map<String, Value> sees) {
            Value value = wanted.read(sees);
            boolean holds;
            if (value != null) {
                holds = fits(value);
            } else if (wanted.name().equals("line")) {
                holds = fits(Value.of(situation.choose().place().line()));
            } else if (wanted.name().equals("player")) {
                Player player = situation.choose().player();
                holds = player.name().equals(typed) || miss(null, player.name());
            } else {
                holds = false;
            }
            held |= holds;
            return holds;
        }

        private boolean fits(Value value) {
            if (value instanceof Value.Exact || value instanceof Value.Real) {
                if (low == null || high == null) {
                    throw wrong(wanted.name() + " is a number", "Write one such as " + value + ", or a range a..b.");
                }
                boolean inside = value instanceof Value.Real real
                        ? low.doubleValue() <= real.real() && real.real() <= high.doubleValue()
                        : low.compareTo(value.number()) <= 0 && value.number().compareTo(high) <= 0;
                return inside || (!held && miss(value.number(), value.toString()));
            }
            if (value instanceof Value.Member member && missed.isEmpty()) {
                requireAmong(member.type().members(), member.type().name());
            } else if (value instanceof Value.YesNo && missed.isEmpty()) {
                requireAmong(List.of("true", "false"), "yes/no");
            }
            String text = value.toString();
            boolean same = squeeze(text).equalsIgnoreCase(squeezed)
                    || (value instanceof Value.Bag
                            && squeeze(value.parts().toString()).equalsIgnoreCase(squeezed));
            return same || miss(null, text);
        }

        private void requireAmong(List<String> members, String type) {
            if (members.stream().noneMatch(typed::equalsIgnoreCase)) {
                throw wrong(
                        wanted.name() + " is a " + type,
                        Spelling.didYouMean(typed, members, "Write one of " + Spelling.list(members) + "."));
            }
        }

        private boolean miss(@Nullable Fraction number, String text) {
            missed.add(new Missed(number, text));
            if (missed.size() > LISTED + 1) {
                missed.remove(missed.lower(missed.last()));
            }
            return false;
        }

        String explain() {
            List<String> texts =
                    missed.stream().map(one -> Sights.cut(one.text())).toList();
            String values = texts.size() <= LISTED
                    ? String.join(" or ", texts)
                    : missed.last().number() != null
                            ? "between " + texts.get(0) + " and " + texts.get(LISTED)
                            : "for example " + texts.get(0);
            return "no situation has " + wanted.name() + " = " + Sights.cut(typed) + ". It is " + values + ".";
        }

        private KachimeException wrong(String why, String hint) {
            return KachimeException.wrongCall(
                    null, "--at " + wanted.name() + "=" + Sights.cut(typed) + " cannot be: " + why, hint);
        }

        private static String squeeze(String text) {
            return text.replace(" ", "");
        }
    }
}
