package kachime.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.Outline;
import kachime.syntax.Item;
import kachime.syntax.Parser;
import kachime.syntax.Source;
import kachime.syntax.Token;
import kachime.text.Folding;
import kachime.text.Numbers;
import kachime.text.Spelling;
import kachime.tree.Node;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** Gives each param its value, from its default or from a setting, and checks that the value is allowed. */
final class Params {
    private final Pass pass;
    private final Map<String, String> settings;
    private final @Nullable String open;
    private final Map<String, Value> values = new LinkedHashMap<>();
    private final List<Outline.Param> outlines = new ArrayList<>();

    /** Once a param is set, a default that is not allowed is the caller's doing. */
    private boolean anySet;

    private boolean opened;

    /** {@code open} names a param that is to be a variable, as are then those whose defaults read it; or is null. */
    Params(Pass pass, Map<String, String> settings, @Nullable String open) {
        this.pass = pass;
        this.settings = settings;
        this.open = open;
    }

    Map<String, Value> values() {
        return Collections.unmodifiableMap(values);
    }

    List<Outline.Param> outlines() {
        return outlines;
    }

    void declare(Item.Param param, List<Node> rules) {
        Token name = param.at();
        String setting = settings.get(name.text());
        anySet |= setting != null;
        int changes = pass.frame.inferred.changes();
        Effects outer = pass.begin();
        Typed usual = pass.value(param.value());
        Effects effects = pass.endApart(outer);
        if (opened && effects.read != null && setting == null) {
            pass.statements.declare(Binding.Role.PARAM, name, usual, rules);
            return;
        }
        // With a setting the default only gives the type, so a fault in it is none.
        boolean replaced = setting != null && !usual.isNever() && (opened || effects.notConstant() == null);
        if (!replaced) {
            usual = pass.constants.require(
                    usual,
                    effects,
                    changes != pass.frame.inferred.changes(),
                    param.value().at(),
                    "a param's default");
        }
        Allowed allowed = Allowed.of(pass, opened ? null : param.allowed(), usual);
        Typed typed = setting == null ? usual : read(name, setting, allowed.type(), usual.type());
        Value value = Objects.requireNonNull(typed.value());
        if (!allowed.admits(value)) {
            String problem = "`" + name.text() + "` must be " + allowed.describe() + ", but "
                    + (setting == null ? "its default is " : "is set to ") + value;
            throw anySet
                    ? KachimeException.wrongCall(
                            name.place(), problem, "Set it to such a value, or change what the param allows.")
                    : param.value().at().error(problem, "Change the default, or what the param allows.");
        }
        Type type = allowed.wholeOnly() && Constants.fitsWord(value.number()) ? Type.WHOLE : typed.type();
        values.put(name.text(), value);
        outlines.add(allowed.outline(name, usual.value() != null ? Objects.requireNonNull(usual.value()) : value));
        if (name.text().equals(open)) {
            Type openType = type.isNumber() && !allowed.wholeOnly() ? Type.FRACTION : type;
            opened = true;
            pass.statements.declare(Binding.Role.PARAM, name, Typed.constant(value, openType), rules);
        } else {
            pass.names.declare(Binding.Role.PARAM, name, Typed.constant(value, type));
        }
    }

    /** Reads a setting as a value that can stand in for the default. */
    private Typed read(Token name, String setting, Type wanted, Type usual) {
        Typed typed = simple(Folding.name(setting), wanted);
        String hint = "Give it " + example(wanted) + ".";
        if (typed == null && !Types.parts(wanted).isEmpty()) {
            try {
                typed = pass.constants.require(
                        Parser.expression(new Source("--set " + name.text(), setting)), "a setting");
            } catch (KachimeException mistake) {
                hint = "In it, " + mistake.getMessage() + ". " + mistake.hint();
            }
        } else if (wanted instanceof Type.EnumOf members) {
            hint = Spelling.didYouMean(Folding.name(setting), members.members(), hint);
        }
        if (typed != null
                && wanted instanceof Type.BagOf
                && typed.type() instanceof Type.ListOf list
                && Types.fitsInBag(list.element())) {
            typed = Typed.constant(
                    Value.Bag.of(Objects.requireNonNull(typed.value()).parts()), new Type.BagOf(list.element()));
        }
        Type type = typed == null || Types.join(wanted, typed.type()) == null ? null : Types.join(usual, typed.type());
        Typed value = typed == null || type == null ? null : pass.conversions.widen(typed, type, name);
        if (value == null || value.value() == null || Types.losesExactness(usual, value.type())) {
            throw KachimeException.wrongCall(
                    name.place(),
                    "`" + name.text() + "` is " + Types.describe(wanted) + ", so it cannot be set to `" + setting + "`",
                    hint);
        }
        return value;
    }

    private static @Nullable Typed simple(String text, Type wanted) {
        if (Types.isNumeric(wanted)) {
            Fraction number = Numbers.parse(text);
            return number == null
                    ? null
                    : Typed.constant(Value.of(number), Constants.fitsWord(number) ? Type.WHOLE : Type.FRACTION);
        }
        if (Types.isYesNo(wanted)) {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "true", "yes", "on" -> Typed.yesNo(true);
                case "false", "no", "off" -> Typed.yesNo(false);
                default -> null;
            };
        }
        if (wanted instanceof Type.EnumOf type) {
            boolean qualified = text.regionMatches(
                    true, 0, type.name() + ".", 0, type.name().length() + 1);
            int position = position(qualified ? text.substring(type.name().length() + 1) : text, type.members());
            return position < 0 ? null : Typed.constant(new Value.Member(type, position), type);
        }
        return null;
    }

    /** The position of the name as it is typed, or else of the only one that differs from it in case alone; or -1. */
    static int position(String typed, List<String> names) {
        int found = names.indexOf(typed);
        if (found >= 0) {
            return found;
        }
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equalsIgnoreCase(typed)) {
                if (found >= 0) {
                    return -1;
                }
                found = i;
            }
        }
        return found;
    }

    private static String example(Type type) {
        if (type instanceof Type.EnumOf members) {
            return "one of " + Spelling.list(members.members());
        }
        if (Types.isNumeric(type)) {
            return "a number such as `5`, `0.25`, `50%`, `1/3` or `1e6`";
        }
        return Types.isYesNo(type)
                ? "`true` or `false`"
                : "a value of the same type as its default, written as in the game";
    }
}
