package kachime.check;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import kachime.answer.KachimeException;
import kachime.syntax.DiceNotation;
import kachime.syntax.Expression;
import kachime.syntax.Habits;
import kachime.syntax.Item;
import kachime.syntax.Token;
import kachime.text.Spelling;
import kachime.tree.Node;
import kachime.tree.Variable;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** Declares names and looks them up. For one that is unknown, it works out why. */
final class Names {
    private final Pass pass;

    Names(Pass pass) {
        this.pass = pass;
    }

    /** Declares a name for a constant, or for the read of a variable. */
    Binding declare(Binding.Role role, Token name, Typed meaning) {
        Binding binding = new Binding(role, name, pass.nextSerial(), meaning, pass.frame.inferred);
        boolean variable = role == Binding.Role.LET || role == Binding.Role.VAR;
        binding.skippable = variable && pass.frame.scope.isTopLevel() && pass.effects.stop != null;
        pass.frame.scope.declare(binding);
        return binding;
    }

    /** Declares a variable that starts with a value of this type. */
    Binding declareVariable(Binding.Role role, Token name, Type start) {
        Type type = role == Binding.Role.VAR ? pass.frame.inferred.of(name, start) : start;
        Variable variable = new Variable(name.text().equals("_") ? "" : name.text(), Types.ground(type));
        Binding binding = declare(role, name, new Typed(new Node.Read(variable), start));
        binding.type = type;
        return binding;
    }

    void declareEnum(Item.EnumOf declaration) {
        Type.EnumOf type = pass.inference.typeOf(declaration);
        List<Value> members = new ArrayList<>();
        for (int i = 0; i < type.members().size(); i++) {
            members.add(new Value.Member(type, i));
        }
        declare(Binding.Role.ENUM, declaration.at(), Typed.constant(new Value.Items(members), new Type.ListOf(type)));
        for (int i = 0; i < members.size(); i++) {
            Token name = declaration.members().get(i);
            Binding earlier = pass.frame.scope.find(name.text());
            if (earlier != null && earlier.role == Binding.Role.MEMBER) {
                earlier.alsoIn = type.name();
                earlier.sharedFrom = Math.min(earlier.sharedFrom, pass.nextSerial());
            } else if (earlier == null || earlier.role != Binding.Role.ENUM) {
                declare(Binding.Role.MEMBER, name, Typed.constant(members.get(i), type));
            }
        }
    }

    static List<String> distinct(List<Token> tokens, String noun, int most) {
        if (tokens.size() > most) {
            throw tokens.get(most)
                    .limit("this has more than " + most + " " + noun + "s", "Use numbers or a list in their place.");
        }
        Set<String> names = new LinkedHashSet<>();
        for (Token token : tokens) {
            if (!names.add(token.text())) {
                throw token.error(
                        "the " + noun + " `" + token.text() + "` is named twice", "Remove one, or rename it.");
            }
        }
        return List.copyOf(names);
    }

    Typed read(Token name) {
        Binding binding = pass.frame.scope.find(name.text());
        if (binding == null) {
            Typed report = pass.reports.named(name);
            if (report == null) {
                throw unknown(name);
            }
            return report;
        }
        if (binding.alsoIn != null
                && pass.frame.scope.sees(binding.sharedFrom)
                && binding.type instanceof Type.EnumOf first) {
            throw name.error(
                    "`" + name.text() + "` is a member of both `" + first.name() + "` and `" + binding.alsoIn + "`",
                    "Write `" + first.name() + "." + name.text() + "` or `" + binding.alsoIn + "." + name.text()
                            + "`.");
        }
        if (binding.skippable && pass.effects.skippableRead == null) {
            pass.effects.skippableRead = name;
        }
        Node node = binding.start.node();
        if (node instanceof Node.Read read) {
            pass.effects.reads(binding.serial, name);
            return Types.isUnknown(binding.type)
                    ? Typed.never(Node.Block.EMPTY, name)
                    : new Typed(new Node.Read(read.variable()), binding.type);
        }
        return binding.start;
    }

    /** {@code Card.Jack}, or null if what stands before the point is no enum. */
    @Nullable
    Typed member(Expression.Field field) {
        Binding binding = field.target() instanceof Expression.Name name
                ? pass.frame.scope.find(name.at().text())
                : null;
        if (binding == null || binding.role != Binding.Role.ENUM) {
            return null;
        }
        Type.EnumOf type = (Type.EnumOf) binding.type.element();
        String name = field.at().text();
        int position = type.members().indexOf(name);
        if (position < 0) {
            throw field.at()
                    .error(
                            "`" + type.name() + "` has no member `" + name + "`",
                            Spelling.didYouMean(
                                    name, type.members(), "Its members are " + Spelling.list(type.members()) + "."));
        }
        return Typed.constant(new Value.Member(type, position), type);
    }

    KachimeException unknown(Token name) {
        String text = name.text();
        if (text.equals("_")) {
            return name.error("`_` is a name that is never read", "Give the value another name.");
        }
        Binding ended = pass.frame.scope.ended(text);
        if (ended != null) {
            return name.error(
                    "`" + text + "` ended with the block in which line " + ended.at.line() + " declares it",
                    "Declare it with `var` before that block, and set it inside.");
        }
        return name.error("unknown name `" + text + "`", wayOut(name));
    }

    private String wayOut(Token name) {
        String text = name.text();
        String other = null;
        for (Item item : pass.inference.rulebook.items()) {
            for (Token declared : Rulebook.declaredBy(item)) {
                if (!declared.text().equals(text) || declared.start() == name.start()) {
                    continue;
                }
                if (item instanceof Item.Function || item instanceof Item.RecordOf) {
                    other = "To call it, write `" + text + "(…)`.";
                } else if (item instanceof Item.Player) {
                    other = "It is a player, who can only be named in `choose(" + text + ", options)`.";
                } else if (item instanceof Item.Report) {
                    other = other != null ? other : "It is a report, which only the reports below it can read.";
                } else {
                    return "It is not declared until line " + declared.line() + ". Move that declaration above this.";
                }
            }
        }
        String habit = Habits.forWord(text);
        if (habit != null) {
            return habit;
        }
        if (DiceNotation.parse(text.toLowerCase(Locale.ROOT)) != null) {
            return "Dice have a small `d`: `" + text.toLowerCase(Locale.ROOT) + "`.";
        }
        int die = text.lastIndexOf('d');
        if (die > 0
                && DiceNotation.parse(text.substring(die)) != null
                && pass.frame.scope.find(text.substring(0, die)) != null) {
            return Habits.DICE;
        }
        List<String> candidates = pass.frame.scope.visibleNames();
        candidates.addAll(pass.reports.readableNames());
        candidates.addAll(List.of("true", "false", "break", "continue", "return"));
        if (other == null && BuiltIns.FUNCTIONS.contains(text)) {
            other = "Declare it with `var " + text + " = …`, or call the built-in function as `" + text + "(…)`.";
        }
        return Spelling.didYouMean(
                text,
                candidates,
                other != null ? other : "Declare it first, with `var " + text + " = …`, `let` or `param`.");
    }
}
