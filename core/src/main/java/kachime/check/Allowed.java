package kachime.check;

import java.util.ArrayList;
import java.util.List;
import kachime.answer.Fraction;
import kachime.answer.Outline;
import kachime.syntax.Expression;
import kachime.syntax.Kind;
import kachime.syntax.Token;
import kachime.text.Spelling;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The values that a param allows: any of its type, those of a list, or the numbers between two ends.
 *
 * @param below whether the high end is left out
 */
record Allowed(
        Type type,
        @Nullable List<Value> choices,
        @Nullable Value low,
        @Nullable Value high,
        boolean below,
        boolean wholeOnly) {
    /** Checks the {@code in} of a param with this default. */
    static Allowed of(Pass pass, @Nullable Expression written, Typed usual) {
        Expression expression = written;
        while (expression instanceof Expression.Group group) {
            expression = group.inner();
        }
        if (expression == null) {
            return new Allowed(usual.type(), null, null, null, false, false);
        }
        Token at = expression.at();
        if (expression instanceof Expression.Binary range && (at.kind() == Kind.THROUGH || at.kind() == Kind.UNTIL)) {
            Conversions.numeric(usual, "a param with a range", at);
            Typed low = Conversions.numeric(
                    pass.constants.require(range.left(), "the end of a param's range"), "a range", at);
            Typed high = Conversions.numeric(
                    pass.constants.require(range.right(), "the end of a param's range"), "a range", at);
            boolean whole = writtenWhole(usual) && writtenWhole(low) && writtenWhole(high);
            return new Allowed(usual.type(), null, low.value(), high.value(), at.kind() == Kind.UNTIL, whole);
        }
        Typed list =
                Conversions.container(pass.constants.require(expression, "what a param allows"), "a param's `in`", at);
        Type type = Conversions.join(usual.type(), list.element(), at, "a param's default and what it allows");
        if (Types.losesExactness(usual.type(), type)) {
            throw at.error(
                    "the param allows reals, but its default is an exact number", "Write the default as `real(…)`.");
        }
        Value choices = pass.conversions.withElement(list, type, at).value();
        if (choices == null) {
            throw at.error("these values are too large for reals", "Allow smaller ones.");
        }
        return new Allowed(type, choices.parts(), null, null, false, false);
    }

    private static boolean writtenWhole(Typed typed) {
        return Types.isWhole(typed.type())
                || (typed.value() instanceof Value.Exact exact
                        && exact.number().isWhole()
                        && !Constants.fitsWord(exact.number()));
    }

    boolean admits(Value value) {
        if (choices != null) {
            for (Value choice : choices) {
                if (choice.compareTo(value) == 0) {
                    return true;
                }
            }
            return false;
        }
        if (low == null || high == null) {
            return true;
        }
        return compare(value, low) >= 0
                && compare(value, high) < (below ? 0 : 1)
                && (!wholeOnly || value.number().isWhole());
    }

    /** A real meets an end as the real nearest to it, so that {@code real(0.1)} lies in {@code 0..0.1}. */
    private static int compare(Value value, Value end) {
        return value instanceof Value.Real real
                ? Double.compare(real.real(), end.number().doubleValue())
                : Integer.signum(value.number().compareTo(end.number()));
    }

    String describe() {
        if (choices != null) {
            return "one of " + Spelling.list(choices);
        }
        return (wholeOnly ? "a whole number in " : "in ") + low + (below ? "..<" : "..") + high;
    }

    Outline.Param outline(Token name, Value usual) {
        List<String> texts = new ArrayList<>();
        Outline.Param.Kind kind = Outline.Param.Kind.OTHER;
        if (type instanceof Type.EnumOf members) {
            kind = Outline.Param.Kind.ENUM;
            texts.addAll(members.members());
        } else if (Types.isYesNo(type)) {
            kind = Outline.Param.Kind.YES_NO;
            texts.addAll(List.of("false", "true"));
        } else if (Types.isNumeric(type)) {
            boolean whole = low == null ? Types.isWhole(type) : wholeOnly;
            kind = Types.isReal(type)
                    ? Outline.Param.Kind.REAL
                    : whole ? Outline.Param.Kind.WHOLE : Outline.Param.Kind.NUMBER;
        }
        if (choices != null) {
            texts.clear();
            for (Value choice : choices) {
                texts.add(choice.toString());
            }
        }
        Value highest =
                high != null && below && wholeOnly ? Value.of(high.number().subtract(Fraction.ONE)) : high;
        return new Outline.Param(
                name.text(),
                kind,
                usual.toString(),
                low == null ? null : low.toString(),
                highest == null ? null : highest.toString(),
                texts,
                name.source().commentOn(name));
    }
}
