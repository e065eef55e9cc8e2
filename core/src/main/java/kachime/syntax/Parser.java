package kachime.syntax;

import java.util.ArrayList;
import java.util.List;
import kachime.syntax.Expression.Block;
import kachime.syntax.Expression.Seen;
import kachime.text.Spelling;

/** Reads declarations and statements, by recursive descent. It stops at the first mistake. */
public final class Parser {
    private static final List<String> FIRST_WORDS = List.of(
            "param", "let", "var", "enum", "record", "fn", "player", "report", "if", "else", "match", "while", "loop",
            "for", "return", "track");
    private static final List<String> LATER_WORDS = List.of("else", "and", "given", "knowing", "usually");

    private final Tokens tokens;
    private final ExpressionParser expressions;

    private Parser(Source source) {
        tokens = new Tokens(source);
        expressions = new ExpressionParser(tokens, this);
    }

    /** The items of a whole game, in the order of its text. */
    public static List<Item> game(Source source) {
        Parser parser = new Parser(source);
        List<Item> items = new ArrayList<>();
        parser.skipEmptyStatements();
        while (!parser.tokens.at(Kind.END)) {
            items.add(parser.item());
            parser.endOfStatement();
        }
        return items;
    }

    /** A text that is one expression, with a {@code given} and a {@code by} if it likes, as a report of that name. */
    public static Item.Report report(Source source, String name) {
        Parser parser = new Parser(source);
        Token first = parser.tokens.peek();
        Token at = new Token(Kind.NAME, name, source, first.start(), first.end(), false);
        Item.Report report = parser.restOfReport(at, parser.expressions.condition());
        parser.endOfText();
        return report;
    }

    /** A text that is one expression. */
    public static Expression expression(Source source) {
        Parser parser = new Parser(source);
        Expression expression = parser.expressions.expression();
        parser.endOfText();
        return expression;
    }

    private void endOfText() {
        skipEmptyStatements();
        tokens.expect(Kind.END, "the end of the expression", "Only one expression can stand here.");
    }

    private Item item() {
        if (tokens.take(Kind.PARAM)) {
            return param();
        }
        if (tokens.take(Kind.ENUM)) {
            String example = "enum Card { Jack, Queen }";
            return new Item.EnumOf(tokens.name("an enum", example), namesInBraces("a member", example));
        }
        if (tokens.take(Kind.FN)) {
            return function();
        }
        if (tokens.take(Kind.REPORT)) {
            return report();
        }
        if (declares("record")) {
            tokens.advance();
            String example = "record Unit { hp, speed }";
            return new Item.RecordOf(tokens.name("a record", example), namesInBraces("a field", example));
        }
        return declares("player") ? player() : statement();
    }

    private boolean declares(String word) {
        Kind next = tokens.peek(1).kind();
        return tokens.peek().is(word) && (next == Kind.NAME || next == Kind.DICE);
    }

    private Item param() {
        Token name = tokens.name("a param", "param n = 5 in 1..100");
        equalsSign("A param needs a default, as in `param " + name.text() + " = 5 in 1..100`.");
        Expression value = expressions.expression();
        if (value instanceof Expression.Binary binary && binary.at().kind() == Kind.IN) {
            return new Item.Param(name, binary.left(), binary.right());
        }
        return new Item.Param(name, value, null);
    }

    private List<Token> namesInBraces(String ofWhat, String example) {
        Token opening = tokens.expect(Kind.OPEN_BRACE, "`{`", "Write it as in `" + example + "`.");
        List<Token> names = new ArrayList<>();
        tokens.take(Kind.LINE_END);
        do {
            names.add(tokens.name(ofWhat, example));
            if (tokens.at(Kind.COLON) || tokens.at(Kind.ASSIGN)) {
                throw tokens.unexpected(
                        "`,` or `}`", "Write only the names, with no types or values: `" + example + "`.");
            }
        } while (takeSeparator() && !tokens.at(Kind.CLOSE_BRACE));
        tokens.close(opening, Kind.CLOSE_BRACE, "`,`");
        return names;
    }

    private boolean takeSeparator() {
        boolean comma = tokens.take(Kind.COMMA);
        return tokens.take(Kind.LINE_END) || comma;
    }

    private Item function() {
        String example = "fn name(a, b) { … }";
        Token name = tokens.name("a function", example);
        Token opening = tokens.expect(Kind.OPEN_PAREN, "`(`", "Write it as in `fn " + name.text() + "() { … }`.");
        List<Token> parameters = new ArrayList<>();
        while (!tokens.at(Kind.CLOSE_PAREN)) {
            parameters.add(tokens.name("a parameter", example));
            if (tokens.at(Kind.COLON) || tokens.at(Kind.ASSIGN)) {
                throw tokens.unexpected(
                        "`,` or `)`", "Write only the names, with no types or defaults: `" + example + "`.");
            }
            if (!tokens.take(Kind.COMMA)) {
                break;
            }
        }
        tokens.close(opening, Kind.CLOSE_PAREN, "`,`");
        return new Item.Function(name, parameters, block());
    }

    private Item player() {
        String example = "player hero maximizes won";
        tokens.advance();
        Token name = tokens.name("a player", example);
        boolean maximizes = tokens.takeWord("maximizes");
        if (!maximizes && !tokens.takeWord("minimizes")) {
            throw tokens.unexpected("`maximizes` or `minimizes`", "Write it as in `" + example + "`.");
        }
        Token goal = tokens.name("a report", example);
        if (!atEndOfStatement()) {
            throw tokens.unexpected(
                    "the end of the line", "A goal is only a report's name. Put the expression in that report.");
        }
        return new Item.Player(name, maximizes, goal);
    }

    private Item report() {
        String example = "report won = hp > 0";
        if (tokens.at(Kind.DICE) && tokens.peek(1).kind() != Kind.ASSIGN) {
            throw tokens.peek().error("a report of an expression needs a name", "Write it as in `report total = 2d6`.");
        }
        Token name = tokens.name("a report", example);
        if (tokens.at(Kind.ASSIGN)) {
            tokens.advanceAndGoOn();
            return restOfReport(name, expressions.condition());
        }
        if (!atEndOfStatement() && !tokens.peek().is("given") && !tokens.peek().is("by")) {
            throw tokens.unexpected("`=`", "A report of an expression needs a name, as in `" + example + "`.");
        }
        return restOfReport(name, new Expression.Name(name));
    }

    private Item.Report restOfReport(Token name, Expression value) {
        if (tokens.at(Kind.IF)) {
            throw tokens.peek()
                    .error("a report's condition does not start with `if`", "Write `report name = e given condition`.");
        }
        Seen given = tokens.takeWord("given") ? expressions.seen() : null;
        Seen by = tokens.takeWord("by") ? expressions.seen() : null;
        if (by != null && tokens.peek().is("given")) {
            throw tokens.peek().error("`given` comes before `by`", "Write `report name = e given condition by group`.");
        }
        if (by != null && tokens.at(Kind.COMMA)) {
            throw tokens.peek().error("`by` takes one value", "For several, write `by [a, b]`.");
        }
        return new Item.Report(name, value, given, by);
    }

    Block block() {
        if (tokens.at(Kind.LINE_END) && tokens.peek(1).kind() == Kind.OPEN_BRACE) {
            throw tokens.unexpected("`{`", "Move the `{` up to the end of this line.");
        }
        Token opening = tokens.expect(Kind.OPEN_BRACE, "`{`", "A block always stands in braces: `if x > 0 { … }`.");
        List<Statement> statements = new ArrayList<>();
        skipEmptyStatements();
        while (!tokens.at(Kind.CLOSE_BRACE) && !tokens.at(Kind.END)) {
            statements.add(statement());
            endOfStatement();
        }
        tokens.close(opening, Kind.CLOSE_BRACE, "");
        return new Block(opening, statements);
    }

    Statement statement() {
        Token first = tokens.peek();
        refuseMisplaced(first);
        return switch (first.kind()) {
            case LET, VAR -> variable();
            case WHILE, LOOP, FOR -> loop();
            case BREAK, CONTINUE, STOP -> new Statement.Jump(tokens.advance(), null);
            case RETURN -> {
                tokens.advance();
                boolean bare = atEndOfStatement() || tokens.at(Kind.COMMA);
                yield new Statement.Jump(first, bare ? null : expressions.expression());
            }
            case SAY -> say();
            default -> startsTrack() ? track() : assignmentOrExpression();
        };
    }

    private void refuseMisplaced(Token first) {
        Kind kind = first.kind();
        if (kind == Kind.PARAM
                || kind == Kind.ENUM
                || kind == Kind.FN
                || kind == Kind.REPORT
                || declares("record")
                || declares("player")) {
            throw first.error(
                    first.described() + " must stand at the top level",
                    "Move it out of this block, or add the `}` that is missing above it.");
        }
        if (kind == Kind.ELSE) {
            throw first.error(
                    "this `else` follows no `if`", "Put it right after the `}` of its `if`, with no `;` between.");
        }
        if (kind == Kind.CLOSE_BRACE) {
            throw first.error(
                    "this `}` closes nothing", "Remove it, or add the `{` or the statement that is missing before it.");
        }
        if (declares("given") || declares("by")) {
            throw first.error(first.described() + " cannot start a line", "Move it up to the line of its `report`.");
        }
    }

    private Statement variable() {
        Token keyword = tokens.advance();
        List<Token> names = new ArrayList<>();
        do {
            tokens.take(Kind.LINE_END);
            names.add(tokens.name("a variable", keyword.text() + " x = 0"));
        } while (tokens.take(Kind.COMMA) && !tokens.at(Kind.ASSIGN));
        String example = "`" + keyword.text() + " " + names.get(0).text() + " = 0`.";
        equalsSign((tokens.at(Kind.COLON) ? "Types are never written: " : "A variable starts with a value, as in ")
                + example);
        return new Statement.Variable(keyword, names, expressions.expression());
    }

    private void equalsSign(String hint) {
        tokens.expect(Kind.ASSIGN, "`=`", hint);
        tokens.take(Kind.LINE_END);
    }

    private Statement loop() {
        tokens.enter();
        Token keyword = tokens.advance();
        Statement loop;
        if (keyword.kind() == Kind.FOR) {
            Token variable = expressions.loopVariable();
            loop = new Statement.For(keyword, variable, expressions.expression(), block());
        } else {
            loop = new Statement.Loop(keyword, keyword.kind() == Kind.WHILE ? expressions.condition() : null, block());
        }
        tokens.leave();
        return loop;
    }

    private Statement say() {
        Token keyword = tokens.advance();
        if (!tokens.at(Kind.QUOTE)) {
            throw tokens.unexpected("a string", "Write it as in `say \"HP {hp}\"`.");
        }
        Expression.Text text = expressions.text();
        if (tokens.at(Kind.PLUS)) {
            throw tokens.peek().error("strings cannot be joined", "Put values inside the string: `say \"HP {hp}\"`.");
        }
        return new Statement.Say(keyword, text);
    }

    /** Tells {@code track (a + b) by t} from a call of a function, or a change of a variable, named track. */
    private boolean startsTrack() {
        if (!tokens.peek().is("track")) {
            return false;
        }
        Kind next = tokens.peek(1).kind();
        if (next != Kind.OPEN_PAREN && next != Kind.OPEN_BRACKET && next != Kind.MINUS) {
            return endsOperand(next) || next == Kind.IF || next == Kind.MATCH || next == Kind.NOT;
        }
        int depth = 0;
        for (int ahead = 1; depth >= 0; ahead++) {
            Token token = tokens.peek(ahead);
            Kind kind = token.kind();
            boolean afterOperand = endsOperand(tokens.peek(ahead - 1).kind())
                    || isClosing(tokens.peek(ahead - 1).kind());
            if (depth == 0 && afterOperand && token.is("by")) {
                return true;
            }
            boolean ends = kind == Kind.SEMICOLON || kind == Kind.COMMA || (kind == Kind.LINE_END && afterOperand);
            if (kind == Kind.END || kind == Kind.MISTAKE || (depth == 0 && ends)) {
                return false;
            }
            if (kind == Kind.OPEN_PAREN || kind == Kind.OPEN_BRACKET || kind == Kind.OPEN_BRACE) {
                depth++;
            } else if (isClosing(kind)) {
                depth--;
            }
        }
        return false;
    }

    private static boolean endsOperand(Kind kind) {
        return kind == Kind.NAME || kind == Kind.NUMBER || kind == Kind.DICE || kind == Kind.TRUE || kind == Kind.FALSE;
    }

    private static boolean isClosing(Kind kind) {
        return kind == Kind.CLOSE_PAREN || kind == Kind.CLOSE_BRACKET || kind == Kind.CLOSE_BRACE;
    }

    private Statement track() {
        Token keyword = tokens.advance();
        Seen value = expressions.seen();
        if (!tokens.takeWord("by")) {
            throw tokens.unexpected("`by`", "Say what the chart runs along, as in `track money by round`.");
        }
        return new Statement.Track(keyword, value, expressions.seen());
    }

    private Statement assignmentOrExpression() {
        Token first = tokens.peek();
        Expression expression = expressions.expression();
        if (tokens.peek().kind().isAssignment()) {
            Token sign = tokens.advanceAndGoOn();
            return new Statement.Assign(sign, expression, expressions.expression());
        }
        String habit = first.kind() == Kind.NAME ? Habits.forWord(first.text()) : null;
        if (habit != null && (tokens.at(Kind.OPEN_BRACE) || tokens.at(Kind.COLON))) {
            throw first.error(first.described() + " is not a keyword of this language", habit);
        }
        boolean goesOn = tokens.at(Kind.OPEN_BRACE)
                || (expression instanceof Expression.Name
                        && endsOperand(tokens.peek().kind()));
        String keyword = habit == null && first.kind() == Kind.NAME && goesOn
                ? Spelling.closest(first.text(), FIRST_WORDS)
                : null;
        if (keyword != null) {
            throw first.error(
                    first.described() + " is not a keyword of this language", "Did you mean `" + keyword + "`?");
        }
        return new Statement.Evaluate(first, expression);
    }

    boolean atEndOfStatement() {
        return tokens.at(Kind.LINE_END)
                || tokens.at(Kind.SEMICOLON)
                || tokens.at(Kind.CLOSE_BRACE)
                || tokens.at(Kind.END);
    }

    private void endOfStatement() {
        if (!atEndOfStatement()) {
            String hint = afterStatement(tokens.peek().kind());
            throw tokens.unexpected(
                    "the end of the statement",
                    tokens.at(Kind.NAME) ? Spelling.didYouMean(tokens.peek().text(), LATER_WORDS, hint) : hint);
        }
        skipEmptyStatements();
    }

    private static String afterStatement(Kind found) {
        return switch (found) {
            case COMMA -> "A statement sets one variable. To unpack a list, write `let a, b = [1, 2]`.";
            case ASSIGN -> "An assignment gives no value. Assign one variable at a time, or compare with `==`.";
            case IF -> "The condition comes first: `if condition { a } else { b }`.";
            case CLOSE_PAREN, CLOSE_BRACKET -> "This bracket closes nothing.";
            case OPEN_BRACE ->
                "A record is made with parentheses, as in `Unit(hp: 30)`. A block follows `if`, `while`, `loop` or `for`.";
            default -> "Add the operator that is missing, or start the next statement on a new line or after `;`.";
        };
    }

    void skipEmptyStatements() {
        while (tokens.at(Kind.LINE_END) || tokens.at(Kind.SEMICOLON)) {
            tokens.advance();
        }
    }
}
