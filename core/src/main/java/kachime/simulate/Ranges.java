package kachime.simulate;

import java.io.Serializable;

/** Consecutive trials, split into numbered tasks. {@link Simulation#play} does one, on any machine. */
public final class Ranges implements Serializable {
    private static final long serialVersionUID = 1;

    final Stretch stretch;
    final Gatherer blank;

    private final long size;

    Ranges(Stretch stretch, long size, Gatherer blank) {
        this.stretch = stretch;
        this.size = size;
        this.blank = blank;
    }

    /** Returns how many tasks there are. */
    public long count() {
        return (stretch.trials() - 1) / size + 1;
    }

    Stretch task(long task) {
        return stretch.part(task * size, size);
    }
}
