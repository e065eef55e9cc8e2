package kachime.engine;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import kachime.answer.Outline;
import kachime.base.Limits;
import kachime.text.Commas;
import kachime.text.Folding;

/** The settings of the params at each point of a sweep. With nothing swept, there is one point. */
public final class Points implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<String, String> fixed = new LinkedHashMap<>();
    private final Map<String, List<String>> swept = new LinkedHashMap<>();

    private Points() {}

    /** Expands the settings as they were typed. */
    static Points of(Map<String, String> settings, Loaded game) {
        Points points = new Points();
        Map<String, String> sweeps = new LinkedHashMap<>();
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            Outline.Param param = param(game.outline(), game.rulebook().param(setting.getKey()));
            String text = Folding.fold(setting.getValue());
            sweeps.remove(param.name());
            points.fixed.remove(param.name());
            (isSweep(text, param) ? sweeps : points.fixed).put(param.name(), text);
        }
        long count = 1;
        for (Map.Entry<String, String> sweep : sweeps.entrySet()) {
            // What "all" covers may depend on the params that are fixed.
            Outline outline = isAll(sweep.getValue()) ? game.check(points.fixed).outline() : game.outline();
            List<String> values = new Values(param(outline, sweep.getKey()), sweep.getValue()).expand();
            points.swept.put(sweep.getKey(), values);
            count *= values.size();
            if (count > Limits.SWEEP_POINTS) {
                throw tooMany(Fraction.of(count));
            }
        }
        return points;
    }

    /** The param of this name. */
    static Outline.Param param(Outline outline, String name) {
        List<String> names = new ArrayList<>();
        for (Outline.Param param : outline.params()) {
            if (param.name().equals(Folding.name(name))) {
                return param;
            }
            names.add(param.name());
        }
        throw Unknown.name("param", name, names);
    }

    /** Whether a setting looks like a sweep, whatever its param. */
    public static boolean looksSwept(String text) {
        return Commas.split(text).size() > 1 || isAll(text) || (text.contains("..") && !text.contains("["));
    }

    /** The settings of the only point, for a question that cannot sweep. */
    Map<String, String> only(String why) {
        if (!swept.isEmpty()) {
            throw KachimeException.wrongCall(null, swept().get(0) + " is swept, but " + why, "Set it to one value.");
        }
        return at(0);
    }

    List<String> swept() {
        return List.copyOf(swept.keySet());
    }

    int count() {
        int count = 1;
        for (List<String> values : swept.values()) {
            count *= values.size();
        }
        return count;
    }

    /** Whether a point and the one before it differ only in the last swept param. */
    boolean followsNeighbour(int point) {
        List<String> names = swept();
        return point
                        % swept.getOrDefault(names.get(names.size() - 1), List.of())
                                .size()
                != 0;
    }

    Map<String, String> at(int point) {
        Map<String, String> settings = new LinkedHashMap<>(fixed);
        int stride = count();
        for (Map.Entry<String, List<String>> sweep : swept.entrySet()) {
            stride /= sweep.getValue().size();
            settings.put(
                    sweep.getKey(),
                    sweep.getValue().get(point / stride % sweep.getValue().size()));
        }
        return settings;
    }

    static KachimeException tooMany(Fraction count) {
        String many = count.numerator().bitLength() < Long.SIZE ? count.toString() : "far too many";
        return KachimeException.wrongCall(
                null,
                "the sweep has " + many + " points, and the limit is " + Limits.SWEEP_POINTS,
                "Take a shorter range, or larger steps: n=1..1000000:1000");
    }

    static boolean isAll(String text) {
        return text.equalsIgnoreCase("all");
    }

    private static boolean isSweep(String text, Outline.Param param) {
        if (param.kind() == Outline.Param.Kind.OTHER) {
            // For a param that holds a list, a range is one value.
            return Commas.split(text).size() > 1 || isAll(text);
        }
        return looksSwept(text) && !param.choices().contains(text);
    }
}
