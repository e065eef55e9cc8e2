package kachime.cli;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import kachime.Game;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The command line as picocli's model, from which come the help, the man page and shell completion. */
public final class Help {
    private Help() {}

    /** The model of every command and option. */
    public static CommandSpec spec() {
        CommandSpec root = CommandSpec.create().name("kachime").version("kachime " + version());
        root.usageMessage()
                .width(100)
                .customSynopsis("kachime COMMAND [FILE] [OPTIONS]")
                .description(
                        "",
                        "Write a game's rules once; get an exact fraction, proved bounds or an honest simulation.",
                        "")
                .commandListHeading("%nCommands:%n")
                .footer(
                        "",
                        "FILE may be the name of a bundled game, or - for standard input. Try:",
                        "  kachime examples",
                        "  " + Command.EVAL.example,
                        "  " + Command.RUN.example,
                        "  kachime run --help",
                        "",
                        "Exit status: 0 answered, 1 a fault in the game or its data, 2 a wrong call, 3 a limit was reached.");
        root.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
        root.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        for (Command command : Command.values()) {
            root.addSubcommand(command.toString(), spec(command));
        }
        return root;
    }

    /** The help for one command, or for all if it is null. */
    static String text(@Nullable Command command) {
        CommandLine root = new CommandLine(spec());
        CommandLine shown = command == null ? root : root.getSubcommands().getOrDefault(command.toString(), root);
        return shown.getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    static String version() {
        String version = Help.class.getPackage().getImplementationVersion();
        return version == null ? "(development)" : version;
    }

    private static CommandSpec spec(Command command) {
        CommandSpec spec = CommandSpec.create().name(command.toString());
        spec.usageMessage()
                .width(100)
                .longOptionsMaxWidth(28)
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .description(command.description)
                .parameterListHeading("%n")
                .footer("", "For example: " + command.example);
        spec.parser().separator(" ");
        if (!command.operand.isEmpty()) {
            spec.addPositional(operand(command));
        }
        for (Option option : Option.values()) {
            if (option.belongsTo(command)) {
                spec.addOption(spec(option));
            }
        }
        return spec;
    }

    private static PositionalParamSpec operand(Command command) {
        boolean file = command.operand.equals("FILE");
        PositionalParamSpec.Builder operand = PositionalParamSpec.builder()
                .index("0")
                .paramLabel(command.operand)
                .arity(command.needsOperand() ? "1" : "0..1")
                .required(command.needsOperand())
                .type(file ? File.class : String.class)
                .description(
                        file
                                ? "A game file, the name of a bundled game, or - for standard input."
                                : command == Command.EVAL
                                        ? "Any expression of the game language, in quotes."
                                        : "A bundled game.");
        if (command == Command.EXAMPLES) {
            operand.completionCandidates(Game.examples().keySet());
        }
        return operand.build();
    }

    private static OptionSpec spec(Option option) {
        String[] names = option == Option.HELP || option == Option.OUTPUT
                ? new String[] {option.toString().substring(1, 3), option.toString()}
                : new String[] {option.toString()};
        OptionSpec.Builder spec = OptionSpec.builder(names).description(option.description.replace("%", "%%"));
        if (option.isSwitch()) {
            return spec.type(boolean.class).usageHelp(option == Option.HELP).build();
        }
        spec.paramLabel(option.operand)
                .type(option.repeats() ? String[].class : option.operand.equals("FILE") ? File.class : String.class);
        switch (option) {
            case METHOD -> spec.completionCandidates(List.of("auto", "exact", "numeric", "simulate"));
            case FORMAT ->
                spec.completionCandidates(
                        Arrays.stream(Format.values()).map(Format::toString).toList());
            case CHART -> spec.completionCandidates(List.of(Questions.CHARTS));
            default -> {}
        }
        return spec.build();
    }
}
