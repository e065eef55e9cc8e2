package kachime.syntax;

import java.util.ArrayList;
import java.util.List;
import kachime.syntax.Expression.Argument;
import kachime.syntax.Expression.Binary;
import kachime.syntax.Expression.Clause;
import kachime.syntax.Expression.Element;
import kachime.syntax.Expression.Seen;

/** Reads expressions: a method for each level of the operators, loosest first. */
final class ExpressionParser {
    private final Tokens tokens;
    private final BranchParser branches;

    ExpressionParser(Tokens tokens, Parser statements) {
        this.tokens = tokens;
        this.branches = new BranchParser(tokens, statements, this);
    }

    Expression expression() {
        tokens.enter();
        Expression left = and();
        while (tokens.at(Kind.OR)) {
            left = new Binary(tokens.advanceAndGoOn(), left, and());
        }
        tokens.leave();
        return left;
    }

    /** An expression in a place where an {@code =} after it can only be a slip for {@code ==}. */
    Expression condition() {
        Expression condition = expression();
        if (tokens.at(Kind.ASSIGN)) {
            throw tokens.peek().error("`=` assigns, and cannot stand in a condition", "To compare, write `==`.");
        }
        if (tokens.at(Kind.ARROW)) {
            throw tokens.peek().error("`=>` belongs in a `match`", "For \"at least\", write `>=`.");
        }
        return condition;
    }

    Seen seen() {
        int mark = tokens.mark();
        Expression value = condition();
        return new Seen(value, tokens.textFrom(mark));
    }

    private Expression and() {
        Expression left = not();
        while (tokens.at(Kind.AND)) {
            left = new Binary(tokens.advanceAndGoOn(), left, not());
        }
        return left;
    }

    private Expression not() {
        if (!tokens.at(Kind.NOT)) {
            return comparison();
        }
        tokens.enter();
        Expression not = new Expression.Unary(tokens.advance(), not());
        tokens.leave();
        return not;
    }

    private Expression comparison() {
        Expression left = range();
        if (!tokens.peek().kind().isComparison()) {
            return left;
        }
        Expression comparison = new Binary(tokens.advanceAndGoOn(), left, range());
        if (tokens.peek().kind().isComparison()) {
            throw tokens.peek().error("comparisons do not chain", "Join them with `and`, as in `a < x and x < b`.");
        }
        return comparison;
    }

    private Expression range() {
        Expression left = sum();
        if (!tokens.at(Kind.THROUGH) && !tokens.at(Kind.UNTIL)) {
            return left;
        }
        Expression range = new Binary(tokens.advanceAndGoOn(), left, sum());
        if (tokens.at(Kind.THROUGH) || tokens.at(Kind.UNTIL)) {
            throw tokens.peek()
                    .error(
                            "a range has only two ends",
                            "Join ranges in parentheses, `(1..3) + (7..9)`, and take steps with `[2 * i for i in 1..5]`.");
        }
        return range;
    }

    private Expression sum() {
        Expression left = product();
        while (tokens.at(Kind.PLUS) || tokens.at(Kind.MINUS)) {
            refuseDecrement();
            left = new Binary(tokens.advanceAndGoOn(), left, product());
        }
        return left;
    }

    /** {@code a--b} subtracts a negative number, but {@code x--} with nothing after it is a habit from C. */
    private void refuseDecrement() {
        if (!tokens.at(Kind.MINUS) || tokens.peek(1).kind() != Kind.MINUS) {
            return;
        }
        Kind after = tokens.peek(2).kind();
        if (after != Kind.NAME
                && after != Kind.NUMBER
                && after != Kind.DICE
                && after != Kind.OPEN_PAREN
                && after != Kind.MINUS
                && after != Kind.IF
                && after != Kind.MATCH) {
            Token before = tokens.peek(-1);
            throw tokens.peek()
                    .error(
                            "`--` is not part of this language",
                            "Write `" + (before.kind() == Kind.NAME ? before.text() : "x") + " -= 1`.");
        }
    }

    private Expression product() {
        Expression left = unary();
        while (tokens.at(Kind.TIMES)
                || tokens.at(Kind.DIVIDE)
                || tokens.at(Kind.FLOOR_DIVIDE)
                || tokens.at(Kind.MODULO)) {
            left = new Binary(tokens.advanceAndGoOn(), left, unary());
        }
        return left;
    }

    private Expression unary() {
        if (tokens.at(Kind.MINUS)) {
            return new Expression.Unary(tokens.advance(), nestedUnary());
        }
        Expression base = postfix();
        return tokens.at(Kind.POWER) ? new Binary(tokens.advanceAndGoOn(), base, nestedUnary()) : base;
    }

    private Expression nestedUnary() {
        tokens.enter();
        Expression operand = unary();
        tokens.leave();
        return operand;
    }

    private Expression postfix() {
        Expression target = primary();
        while (true) {
            if (tokens.at(Kind.OPEN_BRACKET)) {
                target = index(target);
            } else if (tokens.at(Kind.DOT)) {
                target = member(target);
            } else {
                return target;
            }
        }
    }

    private Expression index(Expression target) {
        Token opening = tokens.advance();
        refuseSlice();
        Expression index = expression();
        refuseSlice();
        tokens.close(opening, Kind.CLOSE_BRACKET, "");
        return new Expression.Index(opening, target, index);
    }

    private void refuseSlice() {
        if (tokens.at(Kind.COLON)) {
            throw tokens.peek().error("lists have no slices", "Use `take(xs, n)` and `drop(xs, n)`.");
        }
    }

    private Expression member(Expression target) {
        Token dot = tokens.advance();
        if (target instanceof Expression.Literal && !tokens.at(Kind.NAME)) {
            throw dot.error("a digit must follow the point", "Write `1.0` or `1`; for a range, `1..6`.");
        }
        if (tokens.at(Kind.NUMBER)) {
            throw dot.error("a number cannot follow this `.`", "Read an element of a list as `xs[0]`.");
        }
        Token name = tokens.name("a field or a method", "unit.hp");
        return tokens.at(Kind.OPEN_PAREN)
                ? new Expression.Method(name, target, arguments())
                : new Expression.Field(name, target);
    }

    private Expression primary() {
        return switch (tokens.peek().kind()) {
            case NUMBER, DICE, TRUE, FALSE -> new Expression.Literal(tokens.advance());
            case NAME -> tokens.peek(1).kind() == Kind.OPEN_PAREN ? call() : new Expression.Name(tokens.advance());
            case QUOTE -> text();
            case OPEN_PAREN -> group();
            case OPEN_BRACKET -> list();
            case IF -> branches.conditional();
            case MATCH -> branches.match();
            default -> throw tokens.unexpected("a value", inPlaceOfValue());
        };
    }

    private String inPlaceOfValue() {
        Kind found = tokens.peek().kind();
        if (found == Kind.NOT) {
            return "Put `not` and what it denies in parentheses.";
        }
        if (found == Kind.OPEN_BRACE) {
            return "A list stands in square brackets, `[1, 2]`, and a block only after a condition or `loop`.";
        }
        if (tokens.peek(-1).kind() == Kind.LINE_END && found != Kind.END) {
            return "To go on from the line above, end that line with the operator, or put the whole in parentheses.";
        }
        if (found.isKeyword()) {
            return "It is a keyword, so it is no value or name. Is the end of an expression missing before it?";
        }
        return "Write a number, a name or another expression here.";
    }

    private Expression group() {
        Token opening = tokens.advance();
        Expression inner = condition();
        if (tokens.at(Kind.COMMA)) {
            throw tokens.peek().error("parentheses hold one value", "A list stands in square brackets: `[a, b]`.");
        }
        tokens.close(opening, Kind.CLOSE_PAREN, "");
        return new Expression.Group(opening, inner);
    }

    private Expression call() {
        Token name = tokens.advance();
        List<Argument> arguments = arguments();
        List<Seen> knowing = null;
        Expression usually = null;
        if (name.is("choose")) {
            knowing = tokens.takeWord("knowing") ? knowing() : null;
            if (tokens.takeWord("usually")) {
                Token opening = tokens.expect(Kind.OPEN_PAREN, "`(`", "Write it as in `usually(rule())`.");
                usually = expression();
                tokens.take(Kind.COMMA);
                tokens.close(opening, Kind.CLOSE_PAREN, "");
            }
        }
        if (tokens.peek().is("knowing") || tokens.peek().is("usually")) {
            throw tokens.peek()
                    .error(
                            tokens.peek().described() + " cannot stand here",
                            "The order is `choose(p, options) knowing(…) usually(…)`.");
        }
        return new Expression.Call(name, arguments, knowing, usually);
    }

    private List<Seen> knowing() {
        Token opening = tokens.expect(Kind.OPEN_PAREN, "`(`", "Write it as in `knowing(card, bets)`.");
        List<Seen> seen = new ArrayList<>();
        while (!tokens.at(Kind.CLOSE_PAREN)) {
            seen.add(seen());
            if (!tokens.take(Kind.COMMA)) {
                break;
            }
        }
        tokens.close(opening, Kind.CLOSE_PAREN, "`,`");
        return seen;
    }

    private List<Argument> arguments() {
        Token opening = tokens.advance();
        List<Argument> arguments = new ArrayList<>();
        while (!tokens.at(Kind.CLOSE_PAREN) && !tokens.at(Kind.END)) {
            Token name = null;
            if (tokens.at(Kind.NAME) && tokens.peek(1).kind() == Kind.COLON) {
                name = tokens.advance();
                tokens.advance();
            }
            arguments.add(new Argument(name, expression()));
            if (tokens.at(Kind.FOR) && tokens.peek(-1).line() == tokens.peek().line()) {
                throw tokens.peek().error("this `for` needs square brackets", "Write it as in `sum([x for x in xs])`.");
            }
            if (tokens.at(Kind.ASSIGN) && tokens.peek(-1).line() == opening.line()) {
                throw tokens.peek()
                        .error(
                                "`=` cannot stand in a call",
                                "Compare with `==`; name a record's field as in `Unit(hp: 30)`.");
            }
            if (!tokens.take(Kind.COMMA)) {
                break;
            }
        }
        tokens.close(opening, Kind.CLOSE_PAREN, "`,`");
        return arguments;
    }

    private Expression list() {
        Token opening = tokens.advance();
        List<Element> elements = new ArrayList<>();
        while (!tokens.at(Kind.CLOSE_BRACKET) && !tokens.at(Kind.END)) {
            Expression value = expression();
            if (elements.isEmpty() && tokens.at(Kind.FOR)) {
                return comprehension(opening, value);
            }
            Expression copies = tokens.take(Kind.COLON) ? expression() : null;
            elements.add(new Element(value, copies, tokens.take(Kind.IF) ? condition() : null));
            if (tokens.at(Kind.ELSE)) {
                throw tokens.peek()
                        .error("an element's `if` has no `else`", "To choose a value, write `if c { a } else { b }`.");
            }
            if (tokens.at(Kind.FOR) && tokens.peek(-1).line() == tokens.peek().line()) {
                throw tokens.peek()
                        .error(
                                "this `for` must follow the list's only element",
                                copies != null
                                        ? "For n copies of each, write `[x for x in xs for _ in 1..n]`."
                                        : "Write `[x for x in xs if test]`, and join further elements with `+`.");
            }
            if (!tokens.take(Kind.COMMA)) {
                break;
            }
        }
        tokens.close(opening, Kind.CLOSE_BRACKET, "`,`");
        return new Expression.ListOf(opening, elements);
    }

    private Expression comprehension(Token opening, Expression element) {
        List<Clause> clauses = new ArrayList<>();
        while (tokens.at(Kind.FOR) || tokens.at(Kind.IF)) {
            Token variable = tokens.advance().kind() == Kind.FOR ? loopVariable() : null;
            clauses.add(new Clause(variable, condition()));
        }
        tokens.take(Kind.COMMA);
        tokens.close(opening, Kind.CLOSE_BRACKET, "");
        return new Expression.Comprehension(opening, element, clauses);
    }

    /** The {@code x in} of a {@code for}. */
    Token loopVariable() {
        Token variable = tokens.name("the loop's variable", "for i in 0..<n");
        tokens.expect(Kind.IN, "`in`", "A `for` has one variable, as in `for i in 0..<n`.");
        tokens.take(Kind.LINE_END);
        return variable;
    }

    Expression.Text text() {
        Token quote = tokens.advance();
        List<String> pieces = new ArrayList<>();
        List<Expression> holes = new ArrayList<>();
        while (true) {
            pieces.add(tokens.expect(Kind.TEXT, "the rest of the string", "End it with `\"`.")
                    .text());
            if (tokens.take(Kind.UNQUOTE)) {
                return new Expression.Text(quote, pieces, holes);
            }
            Token opening = tokens.advance();
            holes.add(expression());
            tokens.close(opening, Kind.CLOSE_BRACE, "");
        }
    }
}
