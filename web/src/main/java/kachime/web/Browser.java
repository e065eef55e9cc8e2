package kachime.web;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Opens a page in the user's browser. {@code java.awt.Desktop} cannot, as Kachime runs headless. */
final class Browser {
    private Browser() {}

    /** Does nothing where there is no desktop. */
    static void open(String address) {
        String system = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        List<String> command;
        if (system.startsWith("windows")) {
            command = List.of("rundll32", "url.dll,FileProtocolHandler", address);
        } else if (system.startsWith("mac")) {
            command = List.of("open", address);
        } else if (System.getenv("DISPLAY") != null || System.getenv("WAYLAND_DISPLAY") != null) {
            command = List.of("xdg-open", address);
        } else {
            return;
        }
        try {
            new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException noOpener) {
            // The address has been printed, and the user can open it.
        }
    }
}
