package kachime.web;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static kachime.web.Client.error;
import static kachime.web.Client.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Games that do not end, or do not fit, harm no one else. */
@Timeout(300)
class RunawayTest {
    private static final Map<String, ?> SMALL = Map.of("game", "report x = d6");
    private static final Map<String, ?> ENDLESS = Map.of("game", Client.ENDLESS, "trials", "1e9");
    private static final Map<String, ?> HUGE = Map.of(
            "game", "var xs = []\nfor _ in 1..60 { xs.push(d6) }\nreport same = xs == reversed(xs)", "method", "exact");
    private static final Duration LONG = ofMinutes(10);

    @Test
    void aGameIsStoppedAtTheTimeLimit() {
        // With no grace, the worker is killed as one that does not listen would be.
        Capacity capacity = new Capacity(1, 256 << 20, ofSeconds(1), 4, LONG, LONG, Duration.ZERO);
        try (Playground server = new Playground(Playground.HOST, 0, capacity)) {
            HttpResponse<String> reply = new Client(server).ask("run", HUGE);
            assertThat(error(reply).get("kind").asText()).isEqualTo("limit");
            assertThat(error(reply).get("message").asText()).contains("ran for 1 s");
        }
    }

    @Test
    void aGameThatFillsItsHeapIsRefusedAndTheNextIsAnswered() {
        String hoard = "var all = []\nfor i in 1..1000 { all.push([i + d6: 2_000_000]) }\nreport x = all[d6][d6]";
        try (Playground server =
                new Playground(Playground.HOST, 0, new Capacity(1, 64 << 20, LONG, 4, LONG, LONG, LONG))) {
            Client client = new Client(server);
            JsonNode refusal = error(client.ask("run", Map.of("game", hoard, "trials", 10)));
            assertThat(refusal.get("kind").asText()).isEqualTo("limit");
            assertThat(refusal.get("message").asText()).contains("memory");
            assertThat(client.ask("run", SMALL).body()).contains("\"7/2\"");
        }
    }

    @Test
    void aFullQueueIsBusyAndHangingUpFreesTheWorker() {
        Capacity capacity = new Capacity(1, 256 << 20, LONG, 1, LONG, LONG, ofSeconds(20));
        try (Playground server = new Playground(Playground.HOST, 0, capacity)) {
            Client client = new Client(server);
            Stream<JsonNode> running = client.watch("run", ENDLESS);
            try (Stream<JsonNode> waiting = client.watch("run", SMALL)) {
                HttpResponse<String> third = client.ask("run", SMALL);
                assertThat(third.statusCode()).isEqualTo(503);
                assertThat(third.headers().firstValue("Retry-After")).isPresent();
                running.close();
                List<JsonNode> lines = waiting.toList();
                assertThat(lines.get(0).get("waiting").asBoolean()).isTrue();
                assertThat(lines.get(lines.size() - 1).toString()).contains("\"7/2\"");
            }
        }
    }

    @Test
    void ofTwentyClientsOneRunsAwayAndTheOthersAreAnswered() throws Exception {
        Capacity capacity = new Capacity(3, 256 << 20, LONG, 32, ofSeconds(30), ofSeconds(3), ofMillis(3000));
        ExecutorService threads = Executors.newCachedThreadPool();
        AtomicBoolean done = new AtomicBoolean();
        try (Playground server = new Playground(Playground.HOST, 0, capacity)) {
            Client runaway = new Client(server);
            // It holds every worker before the others arrive, and goes on sending.
            List<Stream<JsonNode>> held = Stream.of(ENDLESS, HUGE, ENDLESS)
                    .map(game -> runaway.watch("run", game))
                    .toList();
            threads.submit(() -> {
                for (int i = 0; !done.get(); i++) {
                    runaway.ask("run", i % 2 == 0 ? HUGE : ENDLESS);
                }
            });
            List<Future<Integer>> others = new ArrayList<>();
            for (int i = 1; i <= 19; i++) {
                int own = i;
                others.add(threads.submit(() -> answered(new Client(server), own)));
            }
            for (Future<Integer> other : others) {
                assertThat(other.get()).isPositive();
            }
            done.set(true);
            held.forEach(Stream::close);
        } finally {
            done.set(true);
            threads.shutdownNow();
        }
    }

    /** Asks three times, and counts the answers. Each must be the client's own, or else a clear "busy". */
    private static int answered(Client client, int own) {
        int answered = 0;
        for (int round = 1; round <= 3; round++) {
            int mean = 100 * own + round;
            HttpResponse<String> reply = client.ask("run", Map.of("game", "report x = d5 - 3 + " + mean));
            if (reply.statusCode() == 200) {
                assertThat(json(reply.body()).at("/runs/0/reports/x/exact").asText())
                        .isEqualTo(Integer.toString(mean));
                answered++;
            } else {
                assertThat(error(reply).get("kind").asText()).isEqualTo("busy");
            }
        }
        return answered;
    }
}
