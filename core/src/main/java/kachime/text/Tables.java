package kachime.text;

import java.io.IOException;

/** Where {@code column} gets its tables, so that a game need have no access to files. */
@FunctionalInterface
public interface Tables {
    /**
     * The bytes of the table that a game names.
     *
     * @throws IOException with a message that tells the user why there is no such table
     */
    byte[] read(String name) throws IOException;
}
