package kachime.web;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import kachime.answer.KachimeException;
import kachime.web.worker.Message;
import kachime.web.worker.Replies;
import kachime.web.worker.Worker;
import org.jspecify.annotations.Nullable;

/** The server's end of a {@link Worker}. The process starts when it is first needed, and again after it has ended. */
final class WorkerProcess {
    private final long heapBytes;
    private @Nullable Pipes pipes;
    private boolean closed;

    private record Pipes(Process process, DataInputStream in, DataOutputStream out) {}

    WorkerProcess(long heapBytes) {
        this.heapBytes = heapBytes;
    }

    /** Waits for the task's reply. One thread at a time may call this. */
    Message answer(Task task) {
        Pipes running;
        try {
            running = started();
        } catch (IOException failed) {
            return Replies.failure("no process could be started for the game: " + failed.getMessage());
        }
        try {
            task.request.write(running.out);
            Message message = Message.read(running.in);
            while (message.kind() == Message.Kind.PROGRESS) {
                task.progress.set(message);
                message = Message.read(running.in);
            }
            Message stopped = task.stopped();
            return stopped != null && message.number() == Replies.CANCELLED ? stopped : message;
        } catch (IOException ended) {
            int status = exitStatus(running.process);
            kill();
            Message stopped = task.stopped();
            return stopped != null ? stopped : explain(status);
        }
    }

    /** Asks the worker to stop this task, if that is what it works on. */
    void stop(Task task) {
        Pipes running;
        synchronized (this) {
            running = pipes;
        }
        try {
            if (running != null) {
                new Message(Message.Kind.STOP, task.request.number(), "", new byte[0]).write(running.out);
            }
        } catch (IOException ended) {
            // It has stopped for good, and answer() says so.
        }
    }

    synchronized void kill() {
        if (pipes != null) {
            // Process.destroy() would also close the pipes, and so wait for whoever writes to them.
            pipes.process.toHandle().destroyForcibly();
            pipes = null;
        }
    }

    synchronized void close() {
        closed = true;
        kill();
    }

    private synchronized Pipes started() throws IOException {
        if (closed) {
            throw new IOException("the server is stopping");
        }
        if (pipes == null || !pipes.process.isAlive()) {
            Process process = new ProcessBuilder(command())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            pipes = new Pipes(
                    process,
                    new DataInputStream(process.getInputStream()),
                    new DataOutputStream(process.getOutputStream()));
        }
        return pipes;
    }

    private List<String> command() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms32m",
                "-Xmx" + (heapBytes >> 20) + "m",
                "-XX:+UseSerialGC",
                "-XX:-ShrinkHeapInSteps",
                "-XX:-UsePerfData",
                // As the launcher does, for speed, where this Java knows the option.
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:-UseFPUForSpilling",
                // Standard output carries the messages, so the JVM must print nothing there.
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr",
                "-Dfile.encoding=UTF-8",
                "-Djava.awt.headless=true",
                "-cp",
                System.getProperty("java.class.path"),
                Worker.class.getName());
    }

    private Message explain(int exitStatus) {
        return exitStatus == Worker.OUT_OF_MEMORY
                ? Replies.of(KachimeException.limit(
                        null,
                        "the game needs more than the " + (heapBytes >> 20) + " MB of memory that it may use here",
                        "Make its lists shorter or its params smaller, or use the command line."))
                : Replies.failure("the process that ran the game ended with status " + exitStatus);
    }

    private static int exitStatus(Process process) {
        try {
            return process.waitFor(5, TimeUnit.SECONDS) ? process.exitValue() : -1;
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
            return -1;
        }
    }
}
