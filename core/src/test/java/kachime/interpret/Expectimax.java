package kachime.interpret;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.model.Manner;
import kachime.tree.Player;
import kachime.tree.Program;
import kachime.value.Value;

/** The goal's value under best play, from the whole tree of a short game without {@code together}. */
public final class Expectimax {
    private static final int MOST_NODES = 20_000;
    private static final int MOST_EVENTS = 30;

    private final Program program;
    private final Map<String, Manner> manners;
    private int nodes;

    private Expectimax(Program program, Map<String, Manner> manners) {
        this.program = program;
        this.manners = manners;
    }

    /** Throws a limit if the tree is too large, and any fault in it. */
    public static Fraction value(Program program, Map<String, Manner> manners) {
        return new Expectimax(program, manners).after(new ArrayList<>());
    }

    private Fraction after(List<Value> events) {
        Iterator<Value> outcomes = events.iterator();
        Luck luck = draw -> {
            if (!outcomes.hasNext()) {
                throw new Luck.RanOut(draw);
            }
            return outcomes.next();
        };
        Choices choices = new Choices(player -> isBest(player) ? Manner.RANDOM : manners.get(player.name()), null);
        Play play = new Play(program, choices, luck, Witness.NOBODY, new Meter(1000, Long.MAX_VALUE, null));
        try {
            if (++nodes > MOST_NODES || events.size() > MOST_EVENTS || !play.run()) {
                throw KachimeException.limit(null, "the tree is too large", "");
            }
            return play.report(program.goal()).value().number();
        } catch (Luck.RanOut ranOut) {
            return branch(ranOut.draw, events);
        }
    }

    private boolean isBest(Player player) {
        return manners.get(player.name()) == Manner.BEST;
    }

    private Fraction branch(Draw draw, List<Value> events) {
        Fraction mean = Fraction.ZERO;
        List<Fraction> values = new ArrayList<>();
        for (Map.Entry<Value, Fraction> outcome : draw.outcomes(MOST_NODES).entrySet()) {
            events.add(outcome.getKey());
            values.add(after(events));
            events.remove(events.size() - 1);
            mean = mean.add(values.get(values.size() - 1).multiply(outcome.getValue()));
        }
        values.sort(null);
        for (Player player : program.players()) {
            if (isBest(player) && draw.text().equals(Choices.text(player))) {
                return values.get(player.maximizes() ? values.size() - 1 : 0);
            }
        }
        return mean;
    }
}
