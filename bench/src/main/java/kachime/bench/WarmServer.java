package kachime.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts a playground, warms it up, and prints the median time in which it answers old-maid-duel. */
public final class WarmServer {
    private static final int WARM_UP = 50;
    private static final int TIMED = 51;
    private static final Pattern ADDRESS = Pattern.compile("http://[\\w.]+:\\d+");

    private WarmServer() {}

    /** Takes the path of the checkout. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path root = Path.of(arguments[0]);
        String game = Files.readString(root.resolve("games/old-maid-duel.game"));
        Process server = new ProcessBuilder(root.resolve("kachime").toString(), "serve", "--port", "0", "--no-open")
                .redirectErrorStream(true)
                .start();
        try (BufferedReader said = server.inputReader(UTF_8)) {
            URI api = URI.create(address(said) + "/api/run");
            HttpClient client =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
            double[] seconds = new double[WARM_UP + TIMED];
            for (int i = 0; i < seconds.length; i++) {
                // A new text each time, as while typing, so that no cache can answer.
                seconds[i] = time(client, api, game + "# " + i);
            }
            Arrays.sort(seconds, WARM_UP, seconds.length);
            System.out.println("{\"seconds\": " + seconds[WARM_UP + TIMED / 2] + "}");
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private static String address(BufferedReader said) throws IOException {
        for (String line = said.readLine(); line != null; line = said.readLine()) {
            Matcher address = ADDRESS.matcher(line);
            if (address.find()) {
                return address.group();
            }
            System.err.println(line);
        }
        throw new IOException("the server ended without printing its address");
    }

    private static double time(HttpClient client, URI api, String game) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(api)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString("{\"game\": \"" + game.replace("\n", "\\n") + "\"}"))
                .build();
        long start = System.nanoTime();
        String answer =
                client.send(request, HttpResponse.BodyHandlers.ofString()).body();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!answer.contains("\"4/7\"")) {
            throw new IOException("a wrong answer: " + answer);
        }
        return seconds;
    }
}
