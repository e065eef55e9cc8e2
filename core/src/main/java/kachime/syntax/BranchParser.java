package kachime.syntax;

import java.util.ArrayList;
import java.util.List;
import kachime.syntax.Expression.Block;

/** Reads {@code if} and {@code match}, the expressions that hold statements. */
final class BranchParser {
    private final Tokens tokens;
    private final Parser statements;
    private final ExpressionParser expressions;

    BranchParser(Tokens tokens, Parser statements, ExpressionParser expressions) {
        this.tokens = tokens;
        this.statements = statements;
        this.expressions = expressions;
    }

    Expression conditional() {
        Token keyword = tokens.advance();
        List<Expression.Branch> branches = new ArrayList<>();
        do {
            branches.add(new Expression.Branch(expressions.condition(), statements.block()));
            if (tokens.at(Kind.LINE_END) && tokens.peek(1).kind() == Kind.ELSE) {
                tokens.advance();
            }
            if (!tokens.take(Kind.ELSE)) {
                return new Expression.If(keyword, branches, null);
            }
        } while (tokens.take(Kind.IF));
        return new Expression.If(keyword, branches, statements.block());
    }

    Expression match() {
        String example = "Write it as in `match x { 1 => a; 2, 3 => b; _ => c }`.";
        Token keyword = tokens.advance();
        Expression subject = expressions.expression();
        Token opening = tokens.expect(Kind.OPEN_BRACE, "`{`", example);
        List<Expression.Arm> arms = new ArrayList<>();
        statements.skipEmptyStatements();
        while (!tokens.at(Kind.CLOSE_BRACE) && !tokens.at(Kind.END)) {
            arms.add(arm(example));
            if (!tokens.take(Kind.COMMA) && !statements.atEndOfStatement()) {
                throw tokens.unexpected("the end of the arm", "End each arm with a line end, `;` or `,`.");
            }
            statements.skipEmptyStatements();
        }
        tokens.close(opening, Kind.CLOSE_BRACE, "");
        if (arms.isEmpty()) {
            throw keyword.error("this `match` has no arms", example);
        }
        return new Expression.Match(keyword, subject, arms);
    }

    private Expression.Arm arm(String example) {
        if (tokens.at(Kind.ELSE)) {
            throw tokens.peek().error("a `match` has no `else`", "For every other value, write `_ => …`.");
        }
        List<Expression> patterns = new ArrayList<>();
        patterns.add(expressions.expression());
        while (tokens.at(Kind.COMMA)) {
            tokens.advanceAndGoOn();
            if (!tokens.at(Kind.ARROW)) {
                patterns.add(expressions.expression());
            }
        }
        Token arrow = tokens.expect(Kind.ARROW, "`=>`", example);
        tokens.take(Kind.LINE_END);
        Block body =
                tokens.at(Kind.OPEN_BRACE) ? statements.block() : new Block(arrow, List.of(statements.statement()));
        return new Expression.Arm(patterns, body);
    }
}
