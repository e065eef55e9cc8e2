package kachime.web;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The system's Chromium, driven by Playwright. */
record Chromium(Playwright playwright, Browser browser) implements AutoCloseable {
    /** Without Chromium the tests are skipped, except in CI, where they fail. */
    static Chromium start() {
        Optional<Path> found = find();
        if (found.isEmpty()) {
            String advice = "no Chromium was found. Install it, or set CHROMIUM to its path.";
            if (System.getenv("CI") != null) {
                throw new IllegalStateException("The browser tests are required in CI, but " + advice);
            }
            System.err.println("The browser tests are SKIPPED: " + advice);
            Assumptions.abort(advice);
        }
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        BrowserType.LaunchOptions options = new BrowserType.LaunchOptions()
                .setExecutablePath(found.orElseThrow())
                .setArgs(List.of("--disable-gpu", "--disable-quic", "--disable-background-networking"));
        return new Chromium(playwright, playwright.chromium().launch(options));
    }

    private static Optional<Path> find() {
        String chosen = System.getenv("CHROMIUM");
        Stream<Path> places = chosen != null
                ? Stream.of(Path.of(chosen))
                : Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                        .flatMap(folder -> Stream.of(Path.of(folder, "chromium"), Path.of(folder, "chromium-browser")));
        return places.filter(Files::isExecutable).findFirst();
    }

    @Override
    public void close() {
        playwright.close();
    }
}
