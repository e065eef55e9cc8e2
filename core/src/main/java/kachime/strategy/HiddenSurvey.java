package kachime.strategy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import kachime.answer.Answer;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.equilibrium.HiddenPlay;
import kachime.equilibrium.InformationSet;
import kachime.equilibrium.Side;
import kachime.model.Situation;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** The situations of a game with {@code knowing}: the maximizing side's information sets, and then the other's. */
final class HiddenSurvey implements Survey {
    private static final double ROUNDING = 1e-12;

    /** One side, with numbers for each of its sequences. */
    private record Part(Side side, double[] shares, double[] worths) {}

    private final HiddenPlay play;
    private final Answer goal;
    private final Part max;
    private final Part min;
    private final List<InformationSet> sets = new ArrayList<>();

    /** The choices at which the known values alone do not tell the player's situations apart. */
    private final Set<Place> remembering = new HashSet<>();

    HiddenSurvey(HiddenPlay play, Answer goal) {
        this.goal = goal;
        this.play = play;
        max = part(play, true);
        min = part(play, false);
        sets.addAll(max.side().sets());
        sets.addAll(min.side().sets());
        Set<List<Object>> seen = new HashSet<>();
        for (InformationSet set : sets) {
            Place place = set.situation().choose().place();
            if (!seen.add(List.of(place, set.situation().known()))) {
                remembering.add(place);
            }
        }
    }

    private static Part part(HiddenPlay play, boolean maximizes) {
        Side side = play.side(maximizes);
        return new Part(side, play.shares(side), play.worths(side));
    }

    private Part partOf(int number) {
        return number < max.side().sets().size() ? max : min;
    }

    @Override
    public Answer goal() {
        return goal;
    }

    @Override
    public int next(int from) {
        return from < sets.size() ? from : -1;
    }

    @Override
    public Situation situation(int number) {
        return sets.get(number).situation();
    }

    @Override
    public Map<String, Value> sees(int number, Situation situation) {
        Map<String, Value> sees = new LinkedHashMap<>();
        for (int i = 0; i < situation.known().size(); i++) {
            sees.put(situation.knownNames().get(i), situation.known().get(i));
        }
        if (remembering.contains(situation.choose().place())) {
            List<Value> chosen = new ArrayList<>();
            List<Value> known = new ArrayList<>();
            InformationSet set = sets.get(number);
            for (InformationSet earlier = set.earlier(); earlier != null; earlier = earlier.earlier()) {
                chosen.add(0, earlier.situation().options().get(set.parent() - earlier.first()));
                known.addAll(0, earlier.situation().known());
                set = earlier;
            }
            if (!known.isEmpty()) {
                sees.putIfAbsent("knew", new Value.Items(known));
            }
            sees.putIfAbsent("chose", new Value.Items(chosen));
        }
        return sees;
    }

    @Override
    public double[] play(int number, int options) {
        return ofOptions(partOf(number).shares(), number);
    }

    @Override
    public double[] worths(int number) {
        return ofOptions(partOf(number).worths(), number);
    }

    private double[] ofOptions(double[] ofSequences, int number) {
        return Arrays.copyOfRange(
                ofSequences, sets.get(number).first(), sets.get(number).end());
    }

    @Override
    public double @Nullable [] play(int number, Habit habit) {
        InformationSet set = sets.get(number);
        double[] first = partOf(number).side().maximizes() == habit.maximizes() ? habit.play(set.situation()) : null;
        for (int i = 0; first != null && i < set.states().size(); i++) {
            Situation other = play.model().situations(set.states().get(i)).get(0);
            double[] there = habit.play(other);
            for (int option = 0; there != null && option < there.length; option++) {
                int same = set.situation().options().indexOf(other.options().get(option));
                if (Math.abs(there[option] - first[same]) > ROUNDING) {
                    throw peeks(set.situation(), other);
                }
            }
        }
        return first;
    }

    private static KachimeException peeks(Situation one, Situation other) {
        return KachimeException.fault(
                one.choose().place(),
                "`usually` differs between two situations that "
                        + one.choose().player().name()
                        + " cannot tell apart, so its mistakes cannot be weighed:\n  "
                        + Sights.cut(Sights.of(one).toString()) + "\n  "
                        + Sights.cut(Sights.of(other).toString()),
                "Let `usually` read only what the player knows, or list what it reads in knowing(...).");
    }

    /** With a habit, only the reach of its own side's situations is right. */
    @Override
    public IntToDoubleFunction reach(@Nullable Habit habit) {
        double[] reach = new double[sets.size()];
        int number = 0;
        for (Part part : List.of(max, min)) {
            double[] allowed = play.allowed(part.side());
            double[] plan = new double[part.side().sequences()];
            plan[0] = 1;
            for (InformationSet set : part.side().sets()) {
                reach[number] = plan[set.parent()] * allowed[set.first()];
                double[] habitual = habit != null && reach[number] > 0 ? play(number, habit) : null;
                double[] shares = habitual != null ? habitual : ofOptions(part.shares(), number);
                for (int option = 0; option < shares.length; option++) {
                    plan[set.first() + option] = plan[set.parent()] * shares[option];
                }
                number++;
            }
        }
        return situation -> reach[situation];
    }

    @Override
    public List<String> notes() {
        return List.of();
    }
}
