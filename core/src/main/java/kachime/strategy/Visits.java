package kachime.strategy;

import java.util.BitSet;
import kachime.base.Work;

/**
 * How often a play comes to each state, on average. One walk finds the strongly connected components (Tarjan 1972, with
 * its own stack), and a second pushes probability through them from the start. Only a component's edges are stored.
 */
final class Visits {
    private static final int CLOSED = -1;
    private static final int PROGRESS_MASK = (1 << 15) - 1;

    private final Course course;
    private final Work work;

    /** 0 until a state is met, then its place among the open states, counted from 1, and at last {@link #CLOSED}. */
    private final int[] mark;

    private final Ints order = new Ints();

    /** Where in {@link #order} each component begins. */
    private final BitSet firsts = new BitSet();

    private final double[] visits;
    private boolean settled = true;

    Visits(Course course, int states, Work work) {
        this.course = course;
        this.work = work;
        mark = new int[states];
        sort();
        visits = new double[states];
        visits[0] = 1;
        for (int end = order.size; end > 0; ) {
            int first = firsts.previousSetBit(end - 1);
            if (first + 1 < end || !pushAlone(order.at[first])) {
                pushComponent(first, end);
            }
            if ((end & PROGRESS_MASK) == 0) {
                work.progress("weighing situations", order.size - end, order.size);
            }
            end = first;
        }
    }

    /** Returns the visits of each state; they are infinite where a play is caught for ever. */
    double[] counts() {
        return visits;
    }

    /** Tells whether every cycle was summed to its end. If not, the counts are too low. */
    boolean isSettled() {
        return settled;
    }

    private void sort() {
        Ints edges = new Ints();
        Ints finished = new Ints();
        // For each state on the path: the state, where its edges begin, and the earliest open state that it reaches.
        Ints path = new Ints();
        int open = 0;
        int entered = 0;
        edges.push(0);
        while (edges.size > 0 || path.size > 0) {
            if (path.size == 0 || edges.size > path.at[path.size - 2]) {
                int state = edges.pop();
                if (mark[state] > 0) {
                    path.at[path.size - 1] = Math.min(path.at[path.size - 1], mark[state]);
                } else if (mark[state] == 0) {
                    mark[state] = ++open;
                    enter(state, path, edges);
                    if ((++entered & PROGRESS_MASK) == 0) {
                        work.progress("following play", entered, -1);
                    }
                }
                continue;
            }
            int earliest = path.pop();
            path.pop();
            int state = path.pop();
            finished.push(state);
            if (earliest < mark[state]) {
                path.at[path.size - 1] = Math.min(path.at[path.size - 1], earliest);
            } else {
                close(finished, open - earliest + 1);
                open = earliest - 1;
            }
        }
    }

    private void enter(int state, Ints path, Ints edges) {
        path.push(state);
        path.push(edges.size);
        path.push(mark[state]);
        course.from(state);
        for (int edge = 0; edge < course.count; edge++) {
            if (mark[course.next[edge]] != CLOSED) {
                edges.push(course.next[edge]);
            }
        }
    }

    private void close(Ints finished, int size) {
        firsts.set(order.size);
        for (int i = finished.size - size; i < finished.size; i++) {
            mark[finished.at[i]] = CLOSED;
            order.push(finished.at[i]);
        }
        finished.size -= size;
    }

    /** Returns false, and does nothing, if the state leads to itself. */
    private boolean pushAlone(int state) {
        course.from(state);
        for (int edge = 0; edge < course.count; edge++) {
            if (course.next[edge] == state) {
                return false;
            }
        }
        for (int edge = 0; edge < course.count; edge++) {
            visits[course.next[edge]] += visits[state] * course.chances[edge];
        }
        return true;
    }

    private void pushComponent(int first, int end) {
        int size = end - first;
        double[] arrivals = new double[size];
        for (int node = 0; node < size; node++) {
            mark[order.at[end - 1 - node]] = node;
            arrivals[node] = visits[order.at[end - 1 - node]];
        }
        Cycles cycles = new Cycles(size, work);
        for (int node = 0; node < size; node++) {
            course.from(order.at[end - 1 - node]);
            cycles.add(node, course, mark);
        }
        double[] counts = cycles.visits(arrivals);
        settled &= cycles.isSettled();
        for (int node = 0; node < size; node++) {
            course.from(order.at[end - 1 - node]);
            for (int edge = 0; edge < course.count; edge++) {
                if (mark[course.next[edge]] == CLOSED) {
                    visits[course.next[edge]] += counts[node] * course.chances[edge];
                }
            }
        }
        for (int node = 0; node < size; node++) {
            mark[order.at[end - 1 - node]] = CLOSED;
            visits[order.at[end - 1 - node]] = counts[node];
        }
    }
}
