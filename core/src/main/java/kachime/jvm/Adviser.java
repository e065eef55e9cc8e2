package kachime.jvm;

import kachime.jvm.cell.Bytes;
import kachime.model.Mix;

/** Looks a solved strategy up for generated code. */
public interface Adviser {
    /** Returns the strategy's state at a choice, given the bytes just written of what it sees there. */
    int state(int site, Bytes seen);

    /** Returns what a side does at such a state. */
    Mix at(int state, boolean maximizer, int memory);
}
