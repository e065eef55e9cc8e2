package kachime.interpret;

import java.util.ArrayList;
import java.util.List;
import kachime.answer.KachimeException;
import kachime.random.Stream;
import kachime.tree.Report;
import kachime.value.Value;

/** Where the outcomes of a play's random events come from. */
@FunctionalInterface
interface Luck {
    /** For a node that is known to hold no chance. */
    Luck NONE = draw -> {
        throw KachimeException.fault(draw.place, "there can be no random event here", "Use a fixed value.");
    };

    Value outcome(Draw draw);

    /** Hears that the rules are over, and that a report rolls its own dice now. */
    default void turnTo(Report report) {}

    /** Returns the options of {@code trace} that lead to this point again. */
    default String replay() {
        return "";
    }

    /** The random stream of one trial. */
    final class Seeded implements Luck {
        private final Stream stream = new Stream();
        private final long seed;
        private final long trial;

        Seeded(long seed, long trial) {
            this.seed = seed;
            this.trial = trial;
            stream.start(seed, trial, 0);
        }

        @Override
        public Value outcome(Draw draw) {
            return draw.from(stream);
        }

        @Override
        public void turnTo(Report report) {
            stream.start(seed, trial, report.position() + 1);
        }

        @Override
        public String replay() {
            return "--seed " + seed + " --trial " + trial;
        }
    }

    /** Outcomes as a user writes them. */
    final class Given implements Luck {
        private final List<String> outcomes;
        private final List<String> used = new ArrayList<>();

        Given(List<String> outcomes) {
            this.outcomes = outcomes;
        }

        @Override
        public Value outcome(Draw draw) {
            if (unused() == 0) {
                throw new RanOut(draw);
            }
            String text = outcomes.get(used.size());
            Value outcome = Literals.read(text, draw.type);
            if (outcome == null || !draw.allows(outcome)) {
                throw KachimeException.wrongCall(
                        draw.place,
                        "outcome " + (used.size() + 1) + " of --events is " + text + ", which " + draw.text()
                                + " cannot give",
                        "Here the outcome is " + draw.possible() + ".");
            }
            used.add(Literals.compact(outcome));
            return outcome;
        }

        int unused() {
            return outcomes.size() - used.size();
        }

        @Override
        public String replay() {
            if (used.isEmpty()) {
                // With no event before the fault, every trial meets it.
                return "--seed 1 --trial 1";
            }
            String list = String.join(",", used);
            boolean plain = list.indexOf('[') < 0 && list.indexOf('(') < 0;
            return "--events " + (plain ? list : "'" + list + "'");
        }
    }

    /** Stops a play at an event for which no outcome is given. */
    final class RanOut extends RuntimeException {
        private static final long serialVersionUID = 1;

        final transient Draw draw;

        RanOut(Draw draw) {
            super(null, null, false, false);
            this.draw = draw;
        }
    }
}
