package kachime.web;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import kachime.answer.KachimeException;
import kachime.web.worker.Message;
import kachime.web.worker.Replies;

/** Gives tasks to workers in the order of their arrival, and holds them to a {@link Capacity}. */
final class Pool implements AutoCloseable {
    private static final int TICK_MILLIS = 50;

    private final Capacity capacity;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "kachime-pool");
        thread.setDaemon(true);
        return thread;
    });
    private final Deque<Task> waiting = new ArrayDeque<>();

    /** Oldest first. */
    private final Map<Task, WorkerProcess> running = new LinkedHashMap<>();

    /** A stack, so that one warm process answers a lone user and the others never start. */
    private final Deque<WorkerProcess> idle = new ArrayDeque<>();

    private boolean closed;

    Pool(Capacity capacity) {
        this.capacity = capacity;
        for (int i = 0; i < capacity.workers(); i++) {
            idle.push(new WorkerProcess(capacity.heapBytes()));
        }
        threads.execute(this::watch);
    }

    /** Sees to it that the task gets a reply. */
    synchronized void submit(Task task) {
        if (closed || waiting.size() >= capacity.queue()) {
            task.reply.complete(busy("too many requests are waiting"));
        } else {
            waiting.add(task);
            dispatch();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        waiting.forEach(task -> task.reply.complete(busy("it is stopping")));
        waiting.clear();
        idle.forEach(WorkerProcess::close);
        running.values().forEach(WorkerProcess::close);
        threads.shutdown();
    }

    private synchronized void dispatch() {
        while (!waiting.isEmpty() && !idle.isEmpty()) {
            Task task = waiting.remove();
            WorkerProcess worker = idle.pop();
            task.start();
            running.put(task, worker);
            threads.execute(() -> work(task, worker));
        }
    }

    private void work(Task task, WorkerProcess worker) {
        Message reply;
        try {
            reply = worker.answer(task);
        } catch (RuntimeException | OutOfMemoryError failed) {
            // The pipe may hold the rest of a message.
            worker.kill();
            reply = Replies.failure("the answer could not be passed on: " + failed);
        }
        synchronized (this) {
            running.remove(task);
            idle.push(worker);
            dispatch();
        }
        task.reply.complete(reply);
    }

    private synchronized void watch() {
        try {
            while (!closed) {
                dismissWaiting();
                makeRoom();
                running.forEach(this::enforce);
                wait(waiting.isEmpty() && running.isEmpty() ? 5 * TICK_MILLIS : TICK_MILLIS);
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private void dismissWaiting() {
        for (Iterator<Task> tasks = waiting.iterator(); tasks.hasNext(); ) {
            Task task = tasks.next();
            Message stopped = task.stopped();
            if (stopped != null || task.longerThan(capacity.patience())) {
                tasks.remove();
                task.reply.complete(stopped != null ? stopped : busy("no worker became free in time"));
            }
        }
    }

    /** Long games may not take every worker while others wait. The newest gives way, as it loses least. */
    private void makeRoom() {
        if (waiting.isEmpty()) {
            return;
        }
        Task newest = null;
        for (Task task : running.keySet()) {
            if (task.stopped() != null) {
                return;
            }
            newest = task;
        }
        if (newest != null && newest.longerThan(capacity.turn())) {
            newest.stop(busy("this long run was stopped so that others could be answered"));
        }
    }

    private void enforce(Task task, WorkerProcess worker) {
        if (task.stopped() == null) {
            if (task.longerThan(capacity.timeLimit())) {
                task.stop(Replies.of(KachimeException.limit(
                        null,
                        "the game ran for " + capacity.timeLimit().toSeconds() + " s, which is the limit here",
                        "Look for a loop that never ends, or ask less. `kachime serve --time-limit` allows more.")));
            }
        } else if (task.longerThan(capacity.grace())) {
            worker.kill();
        } else {
            // Said again at each tick, as the first word may overtake the task itself.
            threads.execute(() -> worker.stop(task));
        }
    }

    private static Message busy(String why) {
        return Replies.error(Replies.BUSY, "busy", "the server is busy: " + why, "Try again in a few seconds.");
    }
}
