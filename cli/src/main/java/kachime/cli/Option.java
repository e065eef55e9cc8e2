package kachime.cli;

import java.util.Locale;

/** The options, in the order in which the help lists them. */
enum Option {
    SET("NAME=VALUE", "Set a param, or sweep it: n=5, n=1..20, p=0.4..0.6:0.05, n=1,5,9, system=all."),
    REPORT("NAME", "Compute only this report. May be repeated."),
    PLAY("PLAYER=HOW", "How a player plays: best (the default), random or usual."),
    OVER("PARAM", "The param that the formula is a function of."),
    METHOD("METHOD", "auto (the default), exact, numeric or simulate. A named method never falls back."),
    BUDGET("FACTOR", "Multiply the work that a method may spend before it gives up."),
    DISTRIBUTION("", "Insist on each number's distribution, and list it at length."),
    TRIALS("N", "Simulate so many trials, such as 1e6. With --where, search so many."),
    WITHIN("ERROR", "Simulate until each 95% interval is within this of its value; 0.1% is relative."),
    SEED("S", "Fix the random numbers. Without it, a seed is drawn and printed."),
    THREADS("T", "Use so many threads, and not one for each core."),
    MAX_STEPS("N", "Cut a trial off after so many passes of its loops."),
    TIME_LIMIT("SECONDS", "Stop a question after so long. A simulation gives what it has."),
    EACH_TRIAL("FILE", "Also write each trial's reports as a row of CSV."),
    TRIAL("I", "Replay this trial of the simulation with the same seed."),
    EVENTS("A,B,...", "Follow these outcomes of the random events."),
    WHERE("CONDITION", "Show the first trial that ends with the condition true."),
    AT("NAME=VALUE,...", "Show only the situations where the variables have these values."),
    GRID("X,Y", "Map the best option over two variables."),
    MISTAKES("", "Show where `usually` loses most."),
    TOP("N", "List so many situations."),
    RULE("", "Look for a short rule even with --at, --grid or --mistakes."),
    NO_RULE("", "Do not look for a short rule."),
    FORMAT("FORMAT", "text, json, csv, markdown, latex, html, svg or png."),
    OUTPUT("FILE", "Write the answer to a file, whose extension implies the format."),
    CHART("KIND", "bars, cumulative, at-least, lines, grid or paths; by default whichever fits."),
    PORT("N", "Listen on this port; 0 takes any free one."),
    HOST("ADDRESS", "Listen on this address. Anyone who can reach it can run games on this machine."),
    NO_OPEN("", "Do not open a browser."),
    HELP("", "Show this help.");

    /** What follows the option; empty for a switch. */
    final String operand;

    final String description;
    private final String spelling;

    Option(String operand, String description) {
        this.operand = operand;
        this.description = description;
        this.spelling = "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean isSwitch() {
        return operand.isEmpty();
    }

    boolean repeats() {
        return this == SET || this == REPORT || this == PLAY || this == AT;
    }

    boolean belongsTo(Command command) {
        boolean answers = command == Command.RUN || command == Command.EVAL;
        boolean plays = answers || command == Command.TRACE;
        boolean asks = plays || command == Command.STRATEGY || command == Command.FORMULA;
        return switch (this) {
            case SET -> asks || command == Command.CHECK;
            case REPORT, PLAY, METHOD, BUDGET, THREADS -> asks;
            case TRIALS, SEED, MAX_STEPS -> plays;
            case DISTRIBUTION, WITHIN, EACH_TRIAL -> answers;
            case TRIAL, EVENTS, WHERE -> command == Command.TRACE;
            case AT, GRID, MISTAKES, TOP, RULE, NO_RULE -> command == Command.STRATEGY;
            case OVER -> command == Command.FORMULA;
            case CHART -> answers || command == Command.STRATEGY;
            case FORMAT, OUTPUT -> command != Command.SERVE;
            case PORT, HOST, NO_OPEN -> command == Command.SERVE;
            case TIME_LIMIT -> asks || command == Command.SERVE;
            case HELP -> true;
        };
    }

    @Override
    public String toString() {
        return spelling;
    }
}
