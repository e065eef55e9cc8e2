package kachime.best;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import kachime.model.Mix;
import kachime.model.Model;
import kachime.model.Strategy;
import org.jspecify.annotations.Nullable;

/** What each side does at each state: a byte for a choice, and two mixes for a {@code together}. */
final class Decisions implements Strategy {
    private static final int BITS = 14;
    private static final int MASK = (1 << BITS) - 1;

    /** A page holds the option plus 1, or this where the map has the answer. */
    private static final int ELSEWHERE = 255;

    private static final int BYTES_OF_A_MIX = 220;

    private final Model model;
    private final Budget budget;
    private final @Nullable Decisions otherwise;
    private final Map<Integer, Mix[]> mixes = new HashMap<>();
    private byte[][] pages = new byte[8][];

    /** States that are not decided here are left to {@code otherwise}, and failing that get the first option. */
    Decisions(Model model, Budget budget, @Nullable Decisions otherwise) {
        this.model = model;
        this.budget = budget;
        this.otherwise = otherwise;
    }

    void choose(int state, int option) {
        if (option + 1 < ELSEWHERE) {
            page(state)[state & MASK] = (byte) (option + 1);
        } else {
            Mix pure = Mix.pure(option);
            mix(state, pure, pure);
        }
    }

    synchronized void mix(int state, Mix rows, Mix columns) {
        budget.hold(2 * BYTES_OF_A_MIX + 20L * (rows.options().length + columns.options().length));
        page(state)[state & MASK] = (byte) ELSEWHERE;
        mixes.put(state, new Mix[] {rows, columns});
    }

    private byte[] page(int state) {
        byte[][] all = pages;
        byte[] page = state >> BITS < all.length ? all[state >> BITS] : null;
        return page != null ? page : addPage(state >> BITS);
    }

    private synchronized byte[] addPage(int number) {
        if (number >= pages.length) {
            pages = Arrays.copyOf(pages, 2 * number);
        }
        byte[] page = pages[number];
        if (page == null) {
            budget.hold(1 << BITS);
            page = new byte[1 << BITS];
            pages[number] = page;
        }
        return page;
    }

    /** Tells whether a side mixes anywhere, or has very many options. */
    synchronized boolean hasMixes() {
        return !mixes.isEmpty();
    }

    @Override
    public Model model() {
        return model;
    }

    @Override
    public Mix at(int state, boolean maximizer, int memory) {
        byte[] page = state >= 0 && state >> BITS < pages.length ? pages[state >> BITS] : null;
        int code = page == null ? 0 : Byte.toUnsignedInt(page[state & MASK]);
        if (code == 0) {
            return otherwise == null ? Mix.pure(0) : otherwise.at(state, maximizer, memory);
        }
        return code == ELSEWHERE ? Objects.requireNonNull(mixes.get(state))[maximizer ? 0 : 1] : Mix.pure(code - 1);
    }
}
