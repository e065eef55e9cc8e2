package kachime.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

/** Calls a playground's API. */
final class Client {
    static final ObjectMapper JSON = new ObjectMapper();

    /** Every trial runs until the limit on steps, which takes seconds. */
    static final String ENDLESS = "var x = 0\nloop { x = (x * 7 + d6) % 1000003\nif x < 0 { break } }\nreport x";

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final String address;

    Client(Playground server) {
        address = server.address();
    }

    /** Room enough that a slow machine is never taken for a busy server. */
    static Capacity ample() {
        Duration minute = Duration.ofMinutes(1);
        return new Capacity(3, 512 << 20, minute.multipliedBy(3), 32, minute, minute, Duration.ofSeconds(20));
    }

    static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    static JsonNode error(HttpResponse<String> response) {
        return json(response.body()).path("error");
    }

    HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create(address + path)).timeout(Duration.ofMinutes(2));
    }

    HttpRequest.Builder asking(String command, Map<String, ?> request) {
        return to("/api/" + command)
                .POST(HttpRequest.BodyPublishers.ofString(
                        JSON.valueToTree(request).toString()));
    }

    HttpResponse<String> ask(String command, Map<String, ?> request) {
        return send(asking(command, request));
    }

    /** The lines of a streamed reply, as they come. Closing the stream hangs up. */
    Stream<JsonNode> watch(String command, Map<String, ?> request) {
        return send(asking(command, request).header("Accept", "application/x-ndjson"), BodyHandlers.ofLines())
                .body()
                .filter(line -> !line.isEmpty())
                .map(Client::json);
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        return send(request, BodyHandlers.ofString());
    }

    private <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> handler) {
        try {
            return http.send(request.build(), handler);
        } catch (IOException | InterruptedException failed) {
            throw new IllegalStateException(failed);
        }
    }
}
