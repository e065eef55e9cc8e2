package kachime.best;

import kachime.solve.linear.Arithmetic;
import kachime.solve.linear.Numbers;

/** A game in turns as the minimizing side sees it: the sides have changed places, and the payoffs their signs. */
final class Mirror implements Stakes {
    private final Stakes original;
    private final Arena arena;

    Mirror(Stakes original) {
        this.original = original;
        this.arena = original.arena().mirrored();
    }

    @Override
    public Arena arena() {
        return arena;
    }

    @Override
    public Numbers shares(Arithmetic arithmetic) {
        return original.shares(arithmetic);
    }

    @Override
    public Numbers payoffs(Arithmetic arithmetic, Turn side) {
        Numbers payoffs = original.payoffs(arithmetic, side.opponent());
        for (int edge = 0; edge < arena.edges(); edge++) {
            payoffs.negate(edge);
        }
        return payoffs;
    }
}
