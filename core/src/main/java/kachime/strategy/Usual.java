package kachime.strategy;

import kachime.answer.KachimeException;
import kachime.interpret.Paths;
import kachime.model.Situation;
import kachime.tree.Node;
import org.jspecify.annotations.Nullable;

/** Follows each {@code usually} of a side, and plays best where there is none. */
record Usual(boolean maximizes) implements Habit {
    private static final int PATHS = 100_000;

    @Override
    public double @Nullable [] play(Situation situation) {
        Node usually = situation.choose().usually();
        if (usually == null) {
            return null;
        }
        double[] play = new double[situation.options().size()];
        for (Paths.Path path : Paths.all(usually, situation.variables(), PATHS)) {
            if (path.fault() != null) {
                throw path.fault();
            }
            int option = situation.options().indexOf(path.value());
            if (option < 0) {
                throw KachimeException.fault(
                                situation.choose().place(),
                                "`usually` gives " + path.value() + ", which is not among the options "
                                        + Sights.cut(situation.options().toString()),
                                "Let `usually` test the same conditions as the options do.")
                        .withVariables(Sights.texts(Sights.of(situation)));
            }
            play[option] += path.probability().doubleValue();
        }
        return play;
    }
}
