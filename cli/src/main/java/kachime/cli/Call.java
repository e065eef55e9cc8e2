package kachime.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import kachime.Game;
import kachime.render.Commands;
import org.jspecify.annotations.Nullable;

/**
 * A command line, split into its command, its operand and its options. It is read here, from the same tables as the help,
 * because loading picocli would take longer than a small game does.
 */
final class Call {
    final Command command;
    private final Map<Option, List<String>> options = new HashMap<>();
    private @Nullable String operand;

    private Call(Command command) {
        this.command = command;
    }

    /** Reads a command and what follows it. */
    static Call of(List<String> words) {
        Call call = new Call(command(words.get(0)));
        boolean onlyOperands = false;
        for (Iterator<String> rest = words.subList(1, words.size()).iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (onlyOperands || !call.isOption(word)) {
                call.addOperand(word);
            } else if (word.equals("--")) {
                onlyOperands = true;
            } else {
                call.addOption(word, rest);
            }
        }
        if (call.operand == null && call.command.needsOperand() && !call.has(Option.HELP)) {
            String what = call.command == Command.EVAL ? "an expression" : "a game file, or the name of an example";
            throw Words.wrong(call.command + " needs " + what, "For example: " + call.command.example);
        }
        return call;
    }

    static Command command(String word) {
        for (Command command : Command.values()) {
            if (command.toString().equals(word)) {
                return command;
            }
        }
        if (word.endsWith(".game") || Game.examples().containsKey(word)) {
            throw Words.wrong("a command must come first", "Try: " + Commands.line(List.of("run", word)));
        }
        String hint = word.startsWith("-") ? "Options follow the command. " : Words.didYouMean(word, Command.values());
        throw Words.wrong("there is no command " + word, hint + "See kachime --help.");
    }

    /** The file, the expression or the name; empty if there is none. */
    String operand() {
        return operand == null ? "" : operand;
    }

    boolean has(Option option) {
        return options.containsKey(option);
    }

    /** The value that was given last. */
    @Nullable
    String value(Option option) {
        List<String> values = values(option);
        return values.isEmpty() ? null : values.get(values.size() - 1);
    }

    List<String> values(Option option) {
        return options.getOrDefault(option, List.of());
    }

    /** An expression may start with a minus sign. */
    private boolean isOption(String word) {
        return word.startsWith("--")
                || word.equals("-h")
                || word.equals("-o")
                || (word.startsWith("-") && word.length() > 1 && command != Command.EVAL);
    }

    private void addOperand(String word) {
        if (operand == null && !command.operand.isEmpty()) {
            operand = word;
            return;
        }
        String hint = command == Command.EVAL
                ? "Put the whole expression in quotes: " + command.example
                : word.indexOf('=') > 0
                        ? "To set a param, write --set " + Commands.quoted(word) + "."
                        : "See kachime " + command + " --help.";
        throw Words.wrong(command + " does not know what to do with " + Commands.quoted(word), hint);
    }

    private void addOption(String word, Iterator<String> rest) {
        int equals = word.indexOf('=');
        Option option = option(equals < 0 ? word : word.substring(0, equals));
        List<String> values = new ArrayList<>(values(option));
        if (option.isSwitch()) {
            if (equals >= 0) {
                throw Words.wrong(option + " takes no value", "");
            }
        } else {
            String value = equals >= 0 ? word.substring(equals + 1) : rest.hasNext() ? rest.next() : null;
            if (value == null || (equals < 0 && value.startsWith("--"))) {
                throw Words.wrong(option + " needs a value: " + option + " " + option.operand, option.description);
            }
            values.add(value);
        }
        options.put(option, values);
    }

    private Option option(String word) {
        String name = word.equals("-h") ? "--help" : word.equals("-o") ? "--output" : word;
        List<Option> own = new ArrayList<>();
        Option named = null;
        for (Option option : Option.values()) {
            if (option.belongsTo(command)) {
                own.add(option);
            }
            named = option.toString().equals(name) ? option : named;
        }
        if (named != null && own.contains(named)) {
            return named;
        }
        String hint = Words.didYouMean(name, own.toArray());
        if (named != null) {
            StringJoiner owners = new StringJoiner(", ", "It belongs to: ", ". ");
            for (Command other : Command.values()) {
                if (named.belongsTo(other)) {
                    owners.add(other.toString());
                }
            }
            hint = owners + hint;
        }
        throw Words.wrong(command + " has no option " + name, hint + "See kachime " + command + " --help.");
    }
}
