package kachime.syntax;

import java.util.Locale;
import kachime.answer.KachimeException;
import org.jspecify.annotations.Nullable;

/** What people write out of habit from other languages, and what to write here in its place. */
public final class Habits {
    public static final String DICE = "For dice that depend on variables, write `dice(n, sides)`.";

    static final String SLASHES = "If the `//` was meant to start a comment, write `#`: `//` divides and rounds down.";

    private Habits() {}

    /** The way out for a word that another language would know, or null. */
    public static @Nullable String forWord(String word) {
        return switch (word) {
            case "elif", "elsif", "elseif" -> "Write `else if`.";
            case "def", "function", "func", "fun", "void" -> "Declare a function with `fn name(a, b) { … }`.";
            case "const", "val", "final" -> "Declare a fixed value with `let`, or a setting with `param`.";
            case "int", "long", "float", "double", "bool", "boolean", "auto", "mut" ->
                "Types are never written. Declare a variable with `var x = …`, or a fixed value with `let x = …`.";
            case "struct", "class" -> "Declare a record with `record Unit { hp, speed }`.";
            case "switch", "case", "when", "default" -> "Choose among values with `match x { 1 => …; _ => … }`.";
            case "True", "False", "TRUE", "FALSE", "AND", "OR", "NOT" ->
                "Write `" + word.toLowerCase(Locale.ROOT) + "`, in small letters.";
            case "null", "nil", "None" -> "There is no empty value. Use a number such as -1, or a member of an enum.";
            case "print", "println", "printf", "puts", "echo" -> "Show a line in `trace` with `say \"HP {hp}\"`.";
            case "output" -> "Ask a question with `report name = …`.";
            case "do", "then", "end", "begin" -> "A block stands in braces: `if x > 0 { … }`.";
            case "repeat", "until" -> "Loop with `while condition { … }`, `loop { … }` or `for _ in 1..n { … }`.";
            case "exit", "quit" -> "End the play with `stop`.";
            case "is" -> "Compare with `==` or `!=`.";
            case "mod" -> "The remainder is `a % b`.";
            case "div" -> "`a // b` divides and rounds down.";
            case "xor" -> "`a != b` is true when just one of two yes/no values is.";
            case "to" -> "A range is written `1..n`.";
            case "pass" -> "A block may be empty: `{ }`.";
            default -> null;
        };
    }

    /** The error for a token that does not belong where it stands, if a known habit explains it. */
    static @Nullable KachimeException explain(Token before, Token token, Token after) {
        if (token.kind() == Kind.FOREIGN) {
            return token.error(shown(token) + " is not part of this language", forSign(before, token.text()));
        }
        if (token.kind() == Kind.RESERVED) {
            return token.error(
                    token.described() + " is a reserved word, and has no meaning yet",
                    "Do without it: a game is one file, and every variable has a value.");
        }
        if (before.kind() == Kind.NUMBER && before.text().endsWith("%") && startsOperand(token)) {
            String number = before.text().substring(0, before.text().length() - 1);
            return before.error(
                    "`" + before.text() + "` is " + number + " percent",
                    "For the remainder, put a space before the `%`: `" + number + " % " + token.text()
                            + (token.kind() == Kind.OPEN_PAREN ? "…)" : "") + "`.");
        }
        if (token.kind() == Kind.DICE
                && (before.kind() == Kind.CLOSE_PAREN || before.kind() == Kind.NAME)
                && forWord(before.text()) == null
                && before.line() == token.line()) {
            return token.error("expected an operator before " + token.described(), DICE);
        }
        if ((before.kind() == Kind.ASSIGN && token.kind() == Kind.PLUS)
                || (token.kind() == Kind.ASSIGN && before.kind().isArithmetic())) {
            String sign = token.kind() == Kind.PLUS ? "+" : before.text();
            return before.error("these two signs make no operator", "Write `" + sign + "=`, with no space in it.");
        }
        if (token.kind() == Kind.COMMA
                && before.kind() == Kind.NUMBER
                && after.kind() == Kind.NUMBER
                && token.end() == after.start()) {
            return token.error(
                    "a number has no comma in it", "Write `1_000` for a thousand, and `1.5` for one and a half.");
        }
        if (token.kind() == Kind.FLOOR_DIVIDE) {
            return token.error("`//` does not start a comment", "Start a comment with `#`.");
        }
        if (token.kind() == Kind.NOT && after.kind() == Kind.IN) {
            return token.error("there is no `not in`", "Write `not x in xs`.");
        }
        if (token.kind() == Kind.DOT && after.kind() == Kind.NUMBER) {
            return token.error("a number starts with a digit", "Write `0." + after.text() + "`.");
        }
        for (Token word : new Token[] {token, before}) {
            String hint = word.kind() == Kind.NAME ? forWord(word.text()) : null;
            if (hint != null && (word.start() == token.start() || startsOperand(token))) {
                return word.error(word.described() + " is not a keyword of this language", hint);
            }
        }
        return null;
    }

    private static boolean startsOperand(Token token) {
        Kind kind = token.kind();
        return kind == Kind.NAME
                || kind == Kind.NUMBER
                || kind == Kind.DICE
                || kind == Kind.OPEN_PAREN
                || kind == Kind.QUOTE;
    }

    private static String forSign(Token before, String sign) {
        return switch (sign) {
            case "&&", "&" -> "Write `and`.";
            case "||", "|" ->
                "Write `or`; between the patterns of a `match`, a comma; and before a report's condition, `given`.";
            case "!" ->
                before.kind() == Kind.DICE
                        ? "For exploding dice, write the `!` with no space before it."
                        : "Write `not`.";
            case "++" -> "Write `" + (before.kind() == Kind.NAME ? before.text() : "x") + " += 1`.";
            case "===" -> "Write `==`.";
            case "!==", "<>" -> "Write `!=`.";
            case "=<" -> "Write `<=`.";
            case ":=" -> "Declare with `var x = …` or `let x = …`, and assign with `=`.";
            case "->" -> "An arm of a `match` takes `=>`. A function's type is never written.";
            case "/*" -> "Start each line of a comment with `#`.";
            case "...", "..=", "…", "‥", "~", "〜" -> "`a..b` includes `b`, and `a..<b` leaves it out.";
            case "**=" -> "Write `x = x ** n`.";
            case "::" -> "Write `Card.Jack`.";
            case "^" -> "A power is `a ** b`.";
            case "?" -> "Write `if condition { a } else { b }`.";
            case "`" -> "If this is the fence around a pasted block of code, remove the line.";
            case "'", "‘", "’", "「" -> "A string stands in double quotes: \"…\".";
            case "\\" -> "A statement goes on by itself after an operator or a comma, and inside `( )` or `[ ]`.";
            case "、" -> "Write a comma: `,`.";
            case "\uFFFD" ->
                "The file was damaged when its encoding was changed. Type this place again, and save it as UTF-8.";
            default -> "Remove it, or put it in a comment after `#`.";
        };
    }

    /** The way out for a number with letters directly after it. */
    static String glued(String number, String letters) {
        if (letters.startsWith("d") || letters.startsWith("D")) {
            return "Dice are written `3d6`, `4d6kh3`, `2d20kl1` or `3d6!`; with variables, `dice(n, sides)`.";
        }
        if (letters.startsWith("_")) {
            return "An `_` in a number stands between digits, as in `1_000`.";
        }
        return "To multiply, write `" + number + " * " + letters + "`. A name cannot start with a digit.";
    }

    /** A sign as a message shows it: by its code if it may be invisible. */
    private static String shown(Token token) {
        int c = token.text().codePointAt(0);
        int type = Character.getType(c);
        if (type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                || type == Character.UNASSIGNED) {
            return String.format(Locale.ROOT, "the character U+%04X", c);
        }
        return token.described();
    }
}
