package kachime.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import kachime.syntax.Expression;
import kachime.syntax.Kind;
import kachime.syntax.Statement;
import kachime.syntax.Token;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.value.Type;
import kachime.value.Value;

/** Checks {@code if} and {@code match}. All branches are checked, but those that constants rule out are left out. */
final class Branches {
    /** Up to this many patterns of an arm are compared one by one, which tells later passes more than a list does. */
    private static final int FEW_PATTERNS = 4;

    private final Pass pass;

    Branches(Pass pass) {
        this.pass = pass;
    }

    static boolean isAlways(Typed condition, boolean answer) {
        return condition.value() instanceof Value.YesNo known && known.yes() == answer;
    }

    /** One of two branches, which have one type or jump away. */
    static Typed either(Typed condition, Typed then, Typed otherwise) {
        if (condition.isNever()) {
            return condition;
        }
        if (condition.value() != null) {
            return isAlways(condition, true) ? then : otherwise;
        }
        Typed result = then.isNever() ? otherwise : then;
        return new Typed(
                new Node.If(
                        condition.node(),
                        then.node(),
                        otherwise.node(),
                        result.node().type()),
                result.type());
    }

    static Node onlyIf(Typed condition, Node statement) {
        return either(condition, Typed.done(statement), Typed.done(Node.Block.EMPTY))
                .node();
    }

    /** Conditions and what they lead to, tried in order. */
    private final class Chain {
        private final boolean valueWanted;
        private final List<Typed> conditions = new ArrayList<>();
        private final List<Typed> bodies = new ArrayList<>();
        private final int ruledOutBefore = pass.constants.ruledOut;
        private Type type = Types.UNKNOWN;

        Chain(boolean valueWanted) {
            this.valueWanted = valueWanted;
        }

        void add(Typed condition, Expression.Block block) {
            pass.enter(block.at());
            int skipped = isAlways(condition, false) ? 1 : 0;
            pass.constants.ruledOut += skipped;
            Typed body = pass.statements.block(block, valueWanted);
            pass.constants.ruledOut += isAlways(condition, true) ? 1 : -skipped;
            List<Statement> statements = block.statements();
            Token last = statements.isEmpty()
                    ? block.at()
                    : statements.get(statements.size() - 1).at();
            type = Conversions.join(type, body.type(), last, "the branches whose value is used");
            conditions.add(condition);
            bodies.add(body);
        }

        Typed end(Typed otherwise, Token at) {
            pass.constants.ruledOut = ruledOutBefore;
            Typed result = otherwise;
            for (int i = bodies.size() - 1; i >= 0; i--) {
                Typed body = valueWanted ? pass.conversions.widen(bodies.get(i), type, at) : bodies.get(i);
                result = either(conditions.get(i), body, result);
                pass.leave();
            }
            return result;
        }
    }

    Typed conditional(Expression.If conditional, boolean valueWanted) {
        Chain chain = new Chain(valueWanted);
        for (Expression.Branch branch : conditional.branches()) {
            chain.add(pass.conversions.condition(branch.condition()), branch.body());
        }
        Expression.Block otherwise = conditional.otherwise();
        if (otherwise != null) {
            chain.add(Typed.yesNo(true), otherwise);
        } else if (valueWanted) {
            throw conditional
                    .at()
                    .error(
                            "this `if` needs an `else`, because its value is used",
                            "Add `else { … }` with the value for the other case.");
        }
        return chain.end(Typed.done(Node.Block.EMPTY), conditional.at());
    }

    Typed match(Expression.Match match, boolean valueWanted) {
        List<Node> statements = new ArrayList<>();
        Typed subject = pass.value(match.subject()).sharedBy(statements);
        Chain chain = new Chain(valueWanted);
        Set<Long> covered = new HashSet<>();
        int possible = subject.type() instanceof Type.EnumOf type
                ? type.members().size()
                : Types.isYesNo(subject.type()) ? 2 : -1;
        for (Expression.Arm arm : match.arms()) {
            List<Typed> patterns = new ArrayList<>();
            boolean fitsAll = false;
            for (Expression expression : arm.patterns()) {
                if (expression instanceof Expression.Name
                        && expression.at().text().equals("_")) {
                    fitsAll = true;
                    continue;
                }
                Typed pattern = pattern(expression, subject.type());
                patterns.add(pattern);
                if (possible > 0) {
                    covered.add(Objects.requireNonNull(pattern.value()).word());
                }
            }
            chain.add(
                    fitsAll || covered.size() == possible ? Typed.yesNo(true) : fits(subject, patterns, match.at()),
                    arm.body());
        }
        Node noArm = new Node.Apply(
                Op.NO_ARM, List.of(subject.node()), Type.NOTHING, match.at().place());
        Typed result = chain.end(Typed.never(noArm), match.at());
        return subject.isNever() ? subject : result.after(statements);
    }

    private Typed pattern(Expression expression, Type subject) {
        if (expression instanceof Expression.Binary range
                && (range.at().kind() == Kind.THROUGH || range.at().kind() == Kind.UNTIL)
                && Types.isNumeric(subject)) {
            throw range.at()
                    .error(
                            "a pattern is one value, not a range",
                            "List the values with commas, or write `if x in a..b { … }`.");
        }
        Typed pattern = pass.constants.require(expression, "a pattern");
        Conversions.join(subject, pattern.type(), expression.at(), "what is matched and its patterns");
        return pattern;
    }

    private Typed fits(Typed subject, List<Typed> patterns, Token at) {
        if (patterns.size() > FEW_PATTERNS) {
            Type type = Types.UNKNOWN;
            for (Typed pattern : patterns) {
                type = Conversions.join(type, pattern.type(), at, "the patterns");
            }
            Typed list = pass.constants.apply(
                    Op.LIST, pass.conversions.widen(patterns, type, at), new Type.ListOf(type), at);
            return pass.operators.in(subject, list, at);
        }
        Typed fits = Typed.yesNo(false);
        for (Typed pattern : patterns) {
            fits = either(fits, Typed.yesNo(true), pass.operators.compare(Op.EQUAL, subject, pattern, at));
        }
        return fits;
    }
}
