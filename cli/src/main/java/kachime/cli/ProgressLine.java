package kachime.cli;

import java.util.function.Consumer;
import kachime.answer.Progress;
import kachime.render.Digits;
import kachime.render.Width;

/** One line on a terminal that tells how long work is going. Quick work never shows it. */
final class ProgressLine implements Consumer<Progress> {
    private static final long QUIET_NANOS = 500_000_000;
    private static final int BAR = 20;

    private final Streams streams;
    private final long start = System.nanoTime();
    private String task = "";
    private long taskStart;
    private long doneAtStart;
    private int shown;

    ProgressLine(Streams streams) {
        this.streams = streams;
    }

    @Override
    public synchronized void accept(Progress progress) {
        long now = System.nanoTime();
        if (!progress.task().equals(task) || progress.done() < doneAtStart) {
            task = progress.task();
            taskStart = now;
            doneAtStart = progress.done();
        }
        if (now - start < QUIET_NANOS) {
            return;
        }
        String line = line(progress, (now - taskStart) / 1e9);
        streams.err().print("\r" + Width.left(line, shown));
        streams.err().flush();
        shown = line.length();
    }

    /** Leaves the terminal as it was. */
    synchronized void clear() {
        if (shown > 0) {
            streams.err().print("\r" + " ".repeat(shown) + "\r");
            streams.err().flush();
            shown = 0;
        }
    }

    private String line(Progress progress, double seconds) {
        String count = (Digits.count(progress.done()) + " " + progress.unit()).strip();
        if (progress.total() <= 0) {
            return progress.task() + ": " + count;
        }
        double share = Math.min(1, (double) progress.done() / progress.total());
        String bar = Width.left("#".repeat((int) (share * BAR)), BAR);
        String line = progress.task() + " [" + bar + "] " + (int) (100 * share) + "%, " + count;
        if (seconds < 1 || progress.done() <= doneAtStart) {
            return line;
        }
        long left = (long) Math.ceil(seconds * (progress.total() - progress.done()) / (progress.done() - doneAtStart));
        return line + ", " + (left < 120 ? left + " s" : left < 7200 ? left / 60 + " min" : left / 3600 + " h")
                + " left";
    }
}
