package kachime.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeSet;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.base.Limits;

/** Reads games and tables from files, and never more of one than its limit allows. */
public final class TextFiles {
    private TextFiles() {}

    /** The text of a game from a stream, in any encoding that {@link Encodings} knows. */
    public static String game(String name, InputStream in) throws IOException {
        return Encodings.decode(
                name,
                limited(
                        name,
                        in,
                        Limits.FILE_BYTES,
                        "Move long lists of numbers to a table, and read them with `column`."));
    }

    /** The tables in a folder, or at paths that start from it. */
    public static Tables tablesIn(Path folder) {
        return new Folder(folder);
    }

    /** Only these tables, by name. */
    public static Tables tables(Map<String, byte[]> tables) {
        return new Given(tables);
    }

    private static byte[] limited(String name, InputStream in, int limit, String hint) throws IOException {
        byte[] bytes = in.readNBytes(limit + 1);
        if (bytes.length > limit) {
            throw KachimeException.limit(
                    new Place(name, 1, 1, ""), "the file is larger than " + limit / 1_000_000 + " MB", hint);
        }
        return bytes;
    }

    private record Folder(Path folder) implements Tables {
        @Override
        public byte[] read(String name) throws IOException {
            Path file;
            try {
                file = folder.resolve(name.replace('\\', '/'));
            } catch (InvalidPathException invalid) {
                throw new IOException("this system cannot spell that name", invalid);
            }
            if (!Files.exists(file)) {
                throw new IOException("there is no such file");
            }
            // A pipe or a device could block for ever.
            if (!Files.isRegularFile(file)) {
                throw new IOException("it is not a plain file");
            }
            try (InputStream in = Files.newInputStream(file)) {
                return limited(name, in, Limits.TABLE_BYTES, Table.TOO_LARGE);
            } catch (AccessDeniedException denied) {
                throw new IOException("permission is denied", denied);
            }
        }
    }

    private record Given(Map<String, byte[]> tables) implements Tables {
        @Override
        public byte[] read(String name) throws IOException {
            byte[] bytes = tables.get(name);
            if (bytes == null) {
                throw new IOException(
                        tables.isEmpty()
                                ? "no tables came with this game"
                                : "the tables that came with this game are "
                                        + Spelling.list(new TreeSet<>(tables.keySet())));
            }
            return bytes;
        }
    }
}
