package kachime;

import java.nio.file.Path;
import java.util.Map;
import kachime.answer.Formula;
import kachime.answer.KachimeException;
import kachime.answer.Outline;
import kachime.answer.Run;
import kachime.answer.Strategy;
import kachime.answer.Sweep;
import kachime.answer.Trace;
import kachime.engine.Asking;
import kachime.engine.Examples;
import kachime.engine.Loaded;
import kachime.text.TextFiles;

/**
 * A checked game, ready to be asked.
 *
 * <pre>{@code
 * Game game = Game.load(Path.of("old-maid-duel.game"));
 * Fraction chance = game.run(new Question().set("n", 7)).report("a_wins").exact();
 * }</pre>
 *
 * <p>A game is immutable, and many threads may ask it at once. It prints nothing. A mistake in the game, a wrong
 * question and a limit that was reached all come back as a {@link KachimeException}.
 */
public final class Game {
    private final Loaded loaded;

    private Game(Loaded loaded) {
        this.loaded = loaded;
    }

    /** Reads a game file in any usual encoding. Its {@code column} calls read tables beside it. */
    public static Game load(Path file) {
        return new Game(Loaded.file(file));
    }

    /** Checks the bytes of a game file, in any usual encoding. Its {@code column} calls read tables in the folder. */
    public static Game load(String name, byte[] file, Path folder) {
        return new Game(Loaded.game(name, Loaded.decode(name, file), TextFiles.tablesIn(folder)));
    }

    /** Checks a game's text. It gets no access to files. The name stands for it in errors. */
    public static Game parse(String name, String text) {
        return parse(name, text, Map.of());
    }

    /** Checks a game's text. It gets no access to files: {@code column} reads only these tables, by file name. */
    public static Game parse(String name, String text, Map<String, byte[]> tables) {
        return new Game(Loaded.game(name, text, TextFiles.tables(Map.copyOf(tables))));
    }

    /** A game whose only report, {@code result}, is this expression. It gets no access to files. */
    public static Game expression(String expression) {
        return new Game(Loaded.expression(expression, TextFiles.tables(Map.of())));
    }

    /** Like {@link #expression(String)}, with {@code column} reading tables in the folder. */
    public static Game expression(String expression, Path folder) {
        return new Game(Loaded.expression(expression, TextFiles.tablesIn(folder)));
    }

    /** One of the bundled games. */
    public static Game example(String name) {
        return parse(name + ".game", Examples.text(name));
    }

    /** A line of description for each bundled game, by name, with the five studies first. */
    public static Map<String, String> examples() {
        return Examples.descriptions();
    }

    /** The name that stands for this game in errors. */
    public String name() {
        return loaded.name();
    }

    /** The rules as they were written. */
    public String text() {
        return loaded.text();
    }

    /** The game's params, players and reports. */
    public Outline outline() {
        return loaded.outline();
    }

    /** Checks a question without playing: its names, and the game at each point of it. Returns the first's outline. */
    public Outline check(Question question) {
        return ask(question, new Control()).check();
    }

    /** Answers every report at the default params. */
    public Run run() {
        return run(new Question());
    }

    /** Answers the reports at one setting of the params. */
    public Run run(Question question) {
        return run(question, new Control());
    }

    /** Like {@link #run(Question)}, with progress and cancellation. */
    public Run run(Question question, Control control) {
        return ask(question, control).run();
    }

    /**
     * Answers the reports at each point of a sweep. A fault at one point is kept in that point's run, and the others
     * are answered. If nothing is swept there is one run, and its fault is thrown.
     */
    public Sweep sweep(Question question) {
        return sweep(question, new Control());
    }

    /** Like {@link #sweep(Question)}, with progress and cancellation. */
    public Sweep sweep(Question question, Control control) {
        return ask(question, control).sweep();
    }

    /** Shows one play. A fault that it meets is not thrown, but comes back with the steps that led to it. */
    public Trace trace(Question question) {
        return trace(question, new Control());
    }

    /** Like {@link #trace(Question)}, with progress and cancellation. */
    public Trace trace(Question question, Control control) {
        return ask(question, control).trace();
    }

    /** Shows best play, and what each option is worth. */
    public Strategy strategy(Question question) {
        return strategy(question, new Control());
    }

    /** Like {@link #strategy(Question)}, with progress and cancellation. */
    public Strategy strategy(Question question, Control control) {
        return ask(question, control).strategy();
    }

    /** Looks for a closed form of a report as a function of one param. */
    public Formula formula(String report, String over, Question question) {
        return formula(report, over, question, new Control());
    }

    /** Like {@link #formula(String, String, Question)}, with progress and cancellation. */
    public Formula formula(String report, String over, Question question, Control control) {
        return ask(question, control).formula(report, over);
    }

    private Asking ask(Question question, Control control) {
        return new Asking(loaded, question.request(), control.new Link());
    }
}
