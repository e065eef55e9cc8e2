package kachime.web;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import kachime.web.worker.Message;
import org.jspecify.annotations.Nullable;

/** One request on its way through the {@link Pool}. Nothing here waits for a client, however slowly that reads. */
final class Task {
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    final Message request;
    final CompletableFuture<Message> reply = new CompletableFuture<>();

    /** The latest progress that the client has not been told of. */
    final AtomicReference<@Nullable Message> progress = new AtomicReference<>();

    private volatile long since = System.nanoTime();
    private volatile boolean started;
    private volatile @Nullable Message stopped;

    Task(String command, byte[] body, boolean watched) {
        Message.Kind kind = watched ? Message.Kind.WATCH : Message.Kind.ASK;
        request = new Message(kind, NUMBERS.incrementAndGet(), command, body);
    }

    synchronized void start() {
        since = System.nanoTime();
        started = true;
    }

    boolean started() {
        return started;
    }

    /** Asks the task to stop, and gives the reply for the case that it has no partial answer. The first reason holds. */
    synchronized void stop(Message reason) {
        if (stopped == null) {
            since = System.nanoTime();
            stopped = reason;
        }
    }

    @Nullable
    Message stopped() {
        return stopped;
    }

    /** Whether the task has been waiting, running or stopping, whichever it does now, for longer than this. */
    boolean longerThan(Duration time) {
        return System.nanoTime() - since > time.toNanos();
    }
}
