package kachime.engine;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import kachime.answer.KachimeException;
import kachime.answer.Outline;
import kachime.answer.Place;
import kachime.check.Checked;
import kachime.check.Rulebook;
import kachime.text.Tables;
import kachime.text.TextFiles;
import org.jspecify.annotations.Nullable;

/** A game's text with its tables, parsed and checked at the default params. Safe from many threads. */
public final class Loaded {
    private final String name;
    private final String text;
    private final boolean expression;
    private final Remembered tables;
    private final Rulebook rulebook;
    private final Checked usual;
    private @Nullable UUID id;

    private Loaded(String name, String text, boolean expression, Tables tables) {
        this.name = name;
        this.text = text;
        this.expression = expression;
        this.tables = new Remembered(tables);
        try {
            rulebook =
                    expression ? Rulebook.expression(name, text, this.tables) : Rulebook.parse(name, text, this.tables);
            usual = rulebook.check(Map.of());
        } catch (StackOverflowError | OutOfMemoryError exhausted) {
            throw Watch.limit(exhausted);
        }
    }

    public static Loaded game(String name, String text, Tables tables) {
        return new Loaded(name, text, false, tables);
    }

    public static Loaded expression(String text, Tables tables) {
        return new Loaded("<expression>", text, true, tables);
    }

    public static Loaded file(Path file) {
        String name = file.toString();
        if (Files.isDirectory(file)) {
            throw KachimeException.wrongCall(
                    null, "cannot read " + name + ": it is a folder", "Name a game file in it.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            Path folder = file.getParent();
            return game(name, TextFiles.game(name, in), TextFiles.tablesIn(folder == null ? Path.of("") : folder));
        } catch (NoSuchFileException missing) {
            throw KachimeException.wrongCall(null, "there is no file " + name, "Check its name and its folder.");
        } catch (IOException failure) {
            String reason = failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage();
            throw KachimeException.wrongCall(null, "cannot read " + name + ": " + reason, "");
        }
    }

    /** The text of a game file's bytes, in whatever encoding they are. */
    public static String decode(String name, byte[] bytes) {
        try {
            return TextFiles.game(name, new ByteArrayInputStream(bytes));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    public Outline outline() {
        return usual.outline();
    }

    /** The end of the last line that has something on it. */
    Place end() {
        List<String> lines = text.stripTrailing().lines().toList();
        String last = lines.isEmpty() ? "" : lines.get(lines.size() - 1);
        return new Place(name, Math.max(1, lines.size()), last.codePointCount(0, last.length()) + 1, last);
    }

    Rulebook rulebook() {
        return rulebook;
    }

    Checked check(Map<String, String> settings) {
        return settings.isEmpty() ? usual : rulebook.check(settings);
    }

    /** All that another machine needs to load this game, with the tables that have been read so far. */
    Parcel parcel() {
        return new Parcel(id(), name, text, expression, tables.read());
    }

    private synchronized UUID id() {
        if (id == null) {
            id = UUID.randomUUID();
        }
        return id;
    }

    /** A game on its way to another machine, which opens it once. */
    record Parcel(UUID id, String name, String text, boolean expression, Map<String, byte[]> tables)
            implements Serializable {
        private static final Recent<Loaded> OPENED = new Recent<>();

        Loaded open() {
            return OPENED.get(
                    List.of(id, tables.keySet()), () -> new Loaded(name, text, expression, TextFiles.tables(tables)));
        }
    }

    /** Reads each table once, so that a file which changes later does not change the game. */
    private static final class Remembered implements Tables {
        private final Tables tables;
        private final Map<String, byte[]> read = new HashMap<>();

        Remembered(Tables tables) {
            this.tables = tables;
        }

        @Override
        public synchronized byte[] read(String name) throws IOException {
            byte[] bytes = read.get(name);
            if (bytes == null) {
                bytes = tables.read(name).clone();
                read.put(name, bytes);
            }
            return bytes;
        }

        synchronized Map<String, byte[]> read() {
            return new HashMap<>(read);
        }
    }
}
