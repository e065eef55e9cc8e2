package kachime.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import kachime.Control;

/** At Ctrl-C, keeps the process alive for a moment so that the command can print what it has. */
final class Farewell extends Thread {
    private static final int PATIENCE_SECONDS = 10;

    private final Control control;
    private final CountDownLatch done = new CountDownLatch(1);

    Farewell(Control control) {
        super("farewell");
        this.control = control;
    }

    /** Until this is called there is nothing to lose, and Ctrl-C ends the process at once. */
    void standBy() {
        try {
            Runtime.getRuntime().addShutdownHook(this);
        } catch (IllegalStateException alreadyEnding) {
            control.cancel();
        }
    }

    void finish() {
        done.countDown();
    }

    @Override
    public void run() {
        control.cancel();
        try {
            if (done.getCount() > 0 && !done.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                System.err.println("kachime: stopped");
            }
        } catch (InterruptedException again) {
            interrupt();
        }
    }
}
