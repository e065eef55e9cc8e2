package kachime.cli;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The forms of an answer. */
enum Format {
    TEXT("txt", "text", "log", "out", "game"),
    JSON("json"),
    CSV("csv"),
    MARKDOWN("md", "markdown"),
    LATEX("tex", "latex"),
    HTML("html", "htm"),
    SVG("svg"),
    PNG("png");

    private final String extensions;

    Format(String... extensions) {
        this.extensions = String.join(" ", extensions);
    }

    /** The format that a call names, or that its output file implies. */
    static Format of(Call call) {
        String named = call.value(Option.FORMAT);
        if (named != null) {
            Format format = withExtension(named);
            return format != null ? format : Words.oneOf(Option.FORMAT, named, values());
        }
        String file = call.value(Option.OUTPUT);
        int dot = file == null ? -1 : file.lastIndexOf('.');
        if (file == null || dot <= Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1) {
            return TEXT;
        }
        Format implied = withExtension(file.substring(dot + 1));
        if (implied == null) {
            throw Words.wrong(
                    "no format goes with the extension of " + file,
                    "Use .txt, .json, .csv, .md, .tex, .html, .svg or .png, or name one with --format.");
        }
        return implied;
    }

    private static @Nullable Format withExtension(String extension) {
        for (Format format : values()) {
            if (List.of(format.extensions.split(" ")).contains(extension.toLowerCase(Locale.ROOT))) {
                return format;
            }
        }
        return null;
    }

    boolean isPicture() {
        return this == SVG || this == PNG;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
