package kachime.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.http.HttpResponseException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import kachime.answer.KachimeException;
import kachime.web.worker.Replies;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The server behind {@code kachime serve}. */
public final class Playground implements AutoCloseable {
    /** The default address, which only this machine can reach. */
    public static final String HOST = "127.0.0.1";

    /** The default port. It is fixed, because links and the browser's draft belong to it. */
    public static final int PORT = 8642;

    /** How long a game may run by default. */
    public static final int SECONDS = 120;

    /** Each may hold a request's body, so this bounds the server's own memory. */
    private static final int THREADS = 80;

    private final String name;
    private final boolean shared;
    private final Pool pool;
    private final Javalin server;

    Playground(String host, int port, Capacity capacity) {
        InetAddress address = resolve(host);
        if (port < 0 || port > 65_535) {
            throw KachimeException.wrongCall(null, "a port lies in 0..65535", "With --port 0, a free one is taken.");
        }
        shared = !address.isLoopbackAddress();
        name = address.isAnyLocalAddress()
                ? HOST
                : host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        pool = new Pool(capacity);
        server = create(new Guard(name, shared), new Api(pool));
        try {
            server.start(address.getHostAddress(), port);
        } catch (RuntimeException failed) {
            pool.close();
            throw cannotListen(host, port, failed);
        }
    }

    /**
     * Serves until the JVM ends.
     *
     * @param port 0 for any that is free
     * @param timeLimit how long one game may run
     * @param open whether to open the page in a browser
     * @param out gets a line with the address
     * @param err gets lines of advice
     */
    public static void serve(
            String host, int port, Duration timeLimit, boolean open, Consumer<String> out, Consumer<String> err) {
        if (timeLimit.toSeconds() < 1 || timeLimit.toDays() > 365) {
            throw KachimeException.wrongCall(null, "the time limit must lie between a second and a year", "");
        }
        Capacity capacity = Capacity.ofMachine(timeLimit);
        try (Playground playground = new Playground(host, port, capacity)) {
            playground.warmUp();
            out.accept("The playground is at " + playground.address());
            if (playground.shared) {
                err.accept("It listens on " + host + ", so anyone who can reach this machine can use it, with no"
                        + " password and no encryption. They cannot read your files, but they can keep every core busy,"
                        + " with up to " + capacity.workers() + " games at once, each for " + timeLimit.toSeconds()
                        + " s and in " + (capacity.heapBytes() >> 20) + " MB of memory.");
            }
            err.accept("Ctrl-C stops it.");
            if (open) {
                Browser.open(playground.address());
            }
            new CountDownLatch(1).await();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    String address() {
        return "http://" + name + ":" + server.port();
    }

    @Override
    public void close() {
        pool.close();
        server.stop();
    }

    /** Starts a worker while the browser loads the page. */
    private void warmUp() {
        pool.submit(new Task("run", "{\"game\": \"report total = d6 + d6\"}".getBytes(UTF_8), true));
    }

    private static Javalin create(Guard guard, Api api) {
        return Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.http.prefer405over404 = true;
            config.jetty.threadPool = new QueuedThreadPool(THREADS, 4);
            config.routes.before(guard::check);
            api.addTo(config.routes);
            Assets.addTo(config.routes);
            config.routes.exception(
                    HttpResponseException.class,
                    (error, request) -> Api.send(
                            request,
                            Replies.error(
                                    error.getStatus(),
                                    "wrong_call",
                                    "there is no " + request.method() + " " + request.path(),
                                    "docs/playground.md lists the routes.")));
            config.routes.exception(
                    Exception.class,
                    (error, request) -> Api.send(request, Replies.failure("the request failed: " + error)));
        });
    }

    private static InetAddress resolve(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException unknown) {
            throw KachimeException.wrongCall(
                    null,
                    "there is no host called " + host,
                    "Give --host an address of this machine, or leave it out.");
        }
    }

    private static KachimeException cannotListen(String host, int port, Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return KachimeException.wrongCall(
                null,
                "cannot listen on port " + port + " of " + host + ": " + cause.getMessage(),
                "If a playground runs there already, open it. Else give another --port; 0 takes any that is free.");
    }
}
