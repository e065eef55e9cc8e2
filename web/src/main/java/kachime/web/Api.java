package kachime.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import kachime.Game;
import kachime.answer.KachimeException;
import kachime.render.Json;
import kachime.web.worker.Message;
import kachime.web.worker.Replies;

/** The routes under {@code /api}, which {@code docs/playground.md} describes. */
final class Api {
    static final int BODY_BYTES = 4_000_000;

    private static final String LINES = "application/x-ndjson";
    private static final int BEAT_MILLIS = 100;

    private final Pool pool;

    /** The tasks that can be cancelled, each under a name that only its client knows. */
    private final Map<String, Task> jobs = new ConcurrentHashMap<>();

    Api(Pool pool) {
        this.pool = pool;
    }

    void addTo(RoutesConfig routes) {
        routes.get(
                "/api/examples", request -> send(request, Replies.json(Replies.OK, Json.ofExamples(Game.examples()))));
        routes.get("/api/examples/{name}", request -> send(request, example(request.pathParam("name"))));
        for (String command : List.of("check", "run", "trace", "strategy", "formula")) {
            routes.post("/api/" + command, request -> ask(request, command));
        }
        routes.delete("/api/jobs/{job}", this::cancel);
    }

    static void send(Context request, Message reply) {
        if (reply.number() == Replies.BUSY) {
            request.header("Retry-After", "5");
        }
        request.status(reply.number()).contentType(reply.label()).result(reply.body());
    }

    static Message notFound(String what, String hint) {
        return Replies.error(404, "wrong_call", "there is no " + what, hint);
    }

    private static Message example(String name) {
        if (!Game.examples().containsKey(name)) {
            return notFound("example called " + name, "GET /api/examples lists them.");
        }
        return Replies.json(Replies.OK, Replies.line(json -> {
            json.writeStringField("name", name + ".game");
            json.writeStringField("game", Game.example(name).text());
        }));
    }

    private void cancel(Context request) {
        Task task = jobs.get(request.pathParam("job"));
        if (task != null) {
            task.stop(Replies.of(KachimeException.cancelled()));
        }
        request.status(204);
    }

    private void ask(Context request, String command) throws IOException, InterruptedException, ExecutionException {
        byte[] body = request.req().getInputStream().readNBytes(BODY_BYTES + 1);
        if (body.length > BODY_BYTES) {
            String message = "the game and its tables are longer than " + BODY_BYTES / 1_000_000 + " MB";
            send(request, Replies.error(413, "limit", message, "Use the command line for large tables."));
            return;
        }
        boolean watched = String.valueOf(request.header("Accept")).contains(LINES);
        Task task = new Task(command, body, watched);
        pool.submit(task);
        if (!watched) {
            send(request, task.reply.get());
            return;
        }
        String job = UUID.randomUUID().toString();
        jobs.put(job, task);
        try {
            request.contentType(LINES).header("Cache-Control", "no-store");
            stream(task, job, request.res().getOutputStream());
        } catch (IOException clientIsGone) {
            task.stop(Replies.of(KachimeException.cancelled()));
        } finally {
            jobs.remove(job);
        }
    }

    /** Writes at every beat, if only an empty line: a write is the one way to notice that the client has left. */
    private static void stream(Task task, String job, OutputStream out)
            throws IOException, InterruptedException, ExecutionException {
        out.write(Replies.line(json -> {
                    json.writeStringField("job", job);
                    json.writeBooleanField("waiting", !task.started());
                })
                .getBytes(UTF_8));
        while (true) {
            out.flush();
            try {
                out.write(lastLine(task.reply.get(BEAT_MILLIS, TimeUnit.MILLISECONDS)));
                return;
            } catch (TimeoutException unfinished) {
                Message progress = task.progress.getAndSet(null);
                out.write(progress == null ? new byte[] {'\n'} : progress.body());
            }
        }
    }

    private static byte[] lastLine(Message reply) {
        if (reply.label().equals("application/json")) {
            return reply.body();
        }
        return Replies.line(json -> {
                    json.writeObjectFieldStart("file");
                    json.writeStringField("type", reply.label());
                    json.writeStringField("base64", Base64.getEncoder().encodeToString(reply.body()));
                    json.writeEndObject();
                })
                .getBytes(UTF_8);
    }
}
