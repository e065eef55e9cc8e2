package kachime.engine;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.Outline;
import kachime.base.Limits;
import kachime.text.Commas;
import kachime.text.Numbers;

/** The values of one swept param: {@code 1..20}, {@code 0.4..0.6:0.05}, {@code 1,5,9}, {@code all}, or a mix. */
final class Values {
    private final Outline.Param param;
    private final String text;
    private final Set<String> values = new LinkedHashSet<>();

    Values(Outline.Param param, String text) {
        this.param = param;
        this.text = text;
    }

    List<String> expand() {
        List<String> parts = Commas.split(text);
        for (int i = 0; i < parts.size(); i++) {
            String part = parts.get(i);
            if (part.isEmpty() && (i == 0 || i < parts.size() - 1)) {
                throw wrong("has an empty value", "Write the values like 1,5,9.");
            }
            if (i > 0 && part.length() > 1 && part.charAt(0) == '0' && Character.isDigit(part.charAt(1))) {
                throw wrong(
                        "could be one number or several",
                        "A comma sweeps. Write one number like 1000 or 1_000, or with a decimal point.");
            }
            if (Points.isAll(part) && !param.choices().contains(part)) {
                addAll();
            } else if (part.contains("..") && param.kind() != Outline.Param.Kind.OTHER) {
                addRange(part);
            } else if (!part.isEmpty()) {
                Fraction number = Numbers.parse(part);
                values.add(number == null ? part : number.toString());
            }
            if (values.size() > Limits.SWEEP_POINTS) {
                throw Points.tooMany(Fraction.of(values.size()));
            }
        }
        return List.copyOf(values);
    }

    private void addAll() {
        if (!param.choices().isEmpty()) {
            values.addAll(param.choices());
        } else if (param.kind() == Outline.Param.Kind.WHOLE && param.low() != null) {
            addRange(param.low() + ".." + param.high());
        } else {
            throw wrong(
                    "has no end of values",
                    "\"all\" is for an enum, a yes/no, or a param declared in a list or a whole range. Give a range such as 1..10 or 0..1:0.1.");
        }
    }

    private void addRange(String range) {
        int dots = range.indexOf("..");
        boolean open = range.startsWith("..<", dots);
        int colon = range.indexOf(':', dots);
        Fraction first = end(range.substring(0, dots));
        Fraction last = end(range.substring(dots + (open ? 3 : 2), colon < 0 ? range.length() : colon));
        Fraction step = colon < 0 ? Fraction.ONE : number(range.substring(colon + 1));
        if (last.compareTo(first) < 0) {
            throw wrong("runs backward", "Put the lower end first.");
        }
        if (step.signum() <= 0) {
            throw wrong("never arrives", "The step must be more than 0.");
        }
        if (colon < 0 && !last.subtract(first).isWhole()) {
            throw wrong(
                    "needs a step",
                    "For example: " + param.name() + "=" + range + ":"
                            + last.subtract(first).divide(Fraction.of(10)));
        }
        Fraction steps = last.subtract(first).divide(step);
        Fraction count = open && steps.isWhole() ? steps : steps.floor().add(Fraction.ONE);
        if (count.signum() == 0) {
            throw wrong("is empty", "With ..< the upper end is left out.");
        }
        if (count.compareTo(Fraction.of(Limits.SWEEP_POINTS)) > 0) {
            throw Points.tooMany(count);
        }
        for (long i = 0; i < count.longValueExact(); i++) {
            Fraction value = first.add(step.multiply(Fraction.of(i)));
            if (param.kind() == Outline.Param.Kind.WHOLE && param.low() != null && !value.isWhole()) {
                throw wrong("has values that are not whole", "Use whole ends and a whole step.");
            }
            values.add(isNamed() ? param.choices().get(value.numerator().intValue()) : value.toString());
        }
    }

    private boolean isNamed() {
        return param.kind() == Outline.Param.Kind.ENUM || param.kind() == Outline.Param.Kind.YES_NO;
    }

    /** A number, or a member's position. */
    private Fraction end(String word) {
        if (!isNamed()) {
            return number(word);
        }
        for (int i = 0; i < param.choices().size(); i++) {
            if (param.choices().get(i).equalsIgnoreCase(word.strip())) {
                return Fraction.of(i);
            }
        }
        throw Unknown.name("value", word, param.choices());
    }

    private Fraction number(String word) {
        Fraction number = Numbers.parse(word.strip());
        if (number == null) {
            throw wrong(
                    word.isBlank() ? "lacks a number" : "has " + word + " where a number must stand",
                    "Write a range like 1..20 or 0.4..0.6:0.05.");
        }
        return number;
    }

    private KachimeException wrong(String what, String hint) {
        return KachimeException.wrongCall(null, "the sweep " + param.name() + "=" + text + " " + what, hint);
    }
}
