package kachime.strategy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.answer.Strategy;
import kachime.base.Limits;
import kachime.model.Situation;
import kachime.tree.Node;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Maps the best option over two variables. The situations of a cell vote by how often they arise; where best play
 * never comes, each has one vote.
 */
final class Grids {
    private record Spot(Value x, Value y) {}

    private static final class Votes {
        final Map<Value, Double> byOption = new LinkedHashMap<>(4);
        double reach;

        void add(List<Value> options, double[] play, double times) {
            if (reach == 0 && times > 0) {
                byOption.clear();
            }
            reach += times;
            double weight = reach == 0 ? 1 : Math.min(times, Float.MAX_VALUE);
            for (int option = 0; option < play.length; option++) {
                if (play[option] * weight > 0) {
                    byOption.merge(options.get(option), play[option] * weight, Double::sum);
                }
            }
        }

        Map.Entry<Value, Double> winner() {
            return Collections.max(byOption.entrySet(), Map.Entry.comparingByValue());
        }
    }

    /** The cells of one {@code choose}. */
    private record Sheet(Node.Choose choose, Map<Spot, Votes> cells) {
        double reach() {
            return cells.values().stream().mapToDouble(votes -> votes.reach).sum();
        }

        String title() {
            return choose.player().name() + " at line " + choose.place().line();
        }
    }

    private final Wanted x;
    private final Wanted y;
    private final Map<Place, Sheet> sheets = new LinkedHashMap<>();

    Grids(List<String> names) {
        if (names.size() != 2
                || Term.parse(names.get(0))
                        .text()
                        .equals(Term.parse(names.get(1)).text())) {
            throw KachimeException.wrongCall(null, "--grid takes two different variables", "Write --grid hp,boss.");
        }
        x = new Wanted("--grid", names.get(0));
        y = new Wanted("--grid", names.get(1));
    }

    /** Counts a situation if it is {@code kept}; the others only show which variables there are. */
    void add(Survey survey, int number, Situation situation, Map<String, Value> sees, boolean kept, double reach) {
        Value across = x.read(sees);
        Value up = y.read(sees);
        if (!kept || across == null || up == null) {
            return;
        }
        Map<Spot, Votes> cells = sheets.computeIfAbsent(
                        situation.choose().place(), unused -> new Sheet(situation.choose(), new HashMap<>()))
                .cells();
        Votes votes = cells.computeIfAbsent(new Spot(across, up), unused -> new Votes());
        if (reach > 0 || votes.reach == 0) {
            votes.add(
                    situation.options(), survey.play(number, situation.options().size()), reach);
        }
        if (cells.size() > Limits.GRID_CELLS) {
            throw tooLarge();
        }
    }

    /** Returns the map of the {@code choose} that arises most, or null with a note if no situation fits. */
    Strategy.@Nullable Grid finish(List<String> notes) {
        x.require();
        y.require();
        if (sheets.isEmpty()) {
            notes.add("there is no map, as no situation that fits has both " + x.name() + " and " + y.name() + ".");
            return null;
        }
        Sheet sheet = Collections.max(sheets.values(), Comparator.comparingDouble(Sheet::reach));
        for (Sheet other : sheets.values()) {
            if (!other.title().equals(sheet.title())) {
                notes.add(other.title() + " has a map too: --at player="
                        + other.choose().player().name() + ",line="
                        + other.choose().place().line() + " shows it.");
            }
        }
        List<Value> xs = ascending(sheet, cell -> cell.getKey().x());
        List<Value> ys = ascending(sheet, cell -> cell.getKey().y());
        List<Value> options = ascending(sheet, cell -> cell.getValue().winner().getKey());
        if ((long) xs.size() * ys.size() > Limits.GRID_CELLS) {
            throw tooLarge();
        }
        List<Strategy.Cell> cells = new ArrayList<>();
        sheet.cells()
                .forEach((spot, votes) -> cells.add(new Strategy.Cell(
                        Collections.binarySearch(xs, spot.x()),
                        Collections.binarySearch(ys, spot.y()),
                        Collections.binarySearch(options, votes.winner().getKey()),
                        votes.winner().getValue()
                                / votes.byOption.values().stream()
                                        .mapToDouble(vote -> vote)
                                        .sum(),
                        votes.reach)));
        cells.sort(Comparator.comparingInt(Strategy.Cell::x).thenComparingInt(Strategy.Cell::y));
        Node.Choose choose = sheet.choose();
        return new Strategy.Grid(
                choose.player().name(),
                choose.place().line(),
                x.name(),
                y.name(),
                texts(xs),
                texts(ys),
                texts(options),
                cells);
    }

    private static List<Value> ascending(Sheet sheet, Function<Map.Entry<Spot, Votes>, Value> part) {
        Set<Value> values = new TreeSet<>();
        sheet.cells().entrySet().forEach(cell -> values.add(part.apply(cell)));
        return List.copyOf(values);
    }

    private static List<String> texts(List<Value> values) {
        return values.stream().map(Value::toString).toList();
    }

    private KachimeException tooLarge() {
        return KachimeException.limit(
                null,
                "the map of " + x.name() + " and " + y.name() + " has more than " + Limits.GRID_CELLS + " cells",
                "Keep a part of it with --at " + x.name() + "=LOW..HIGH.");
    }
}
