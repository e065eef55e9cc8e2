package kachime.formula;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import kachime.answer.Formula;
import kachime.answer.Fraction;
import kachime.base.Work;

/** Guesses a formula from exact values, and keeps it only if it gives many other values exactly. */
final class Conjecture {
    /** Values are added in stages, as most formulas show in the first few. */
    private static final int[] STAGES = {24, 32, 48, 72, 100};

    /** A formula may change where the param passes a constant of the game. So many stretches are followed. */
    private static final int STRETCHES = 3;

    private static final long FARTHEST = 5_000;

    private final Samples samples;
    private final Work work;
    private final String param;
    private final List<Formula.Piece> pieces = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private int checked;

    Conjecture(Samples samples, Work work) {
        this.samples = samples;
        this.work = work;
        param = samples.param();
    }

    Formula formula(String report, String whyNotProved) {
        if (samples.isWhole()) {
            overWholeNumbers();
        } else {
            overFractions();
        }
        samples.requireSome();
        if (pieces.isEmpty()) {
            samples.exhausted().ifPresent(notes::add);
        }
        notes.add((pieces.isEmpty() ? "It could not be solved symbolically" : "It is not proved") + ", because "
                + whyNotProved + ".");
        var status = pieces.isEmpty() ? Formula.Status.NONE : Formula.Status.CONJECTURED;
        return new Formula(report, param, status, checked, pieces, notes);
    }

    private void overFractions() {
        List<Fraction> values = samples.spread();
        List<Point> points = List.of();
        for (int stage : STAGES) {
            points = values.subList(0, stage).stream()
                    .distinct()
                    .flatMap(value -> samples.at(value).stream())
                    .toList();
            if (points.size() <= Pattern.CHECKS) {
                continue;
            }
            List<Point> unused = new ArrayList<>(points.subList(0, Pattern.CHECKS));
            if (!values.contains(samples.current())) {
                samples.at(samples.current()).ifPresent(unused::add);
            }
            Optional<ClosedForm> form = new Fit(points.subList(Pattern.CHECKS, points.size())).rational();
            if (form.isPresent() && unused.stream().allMatch(point -> point.liesOn(form.get()))) {
                pieces.add(Notation.piece(param, Condition.ALWAYS, form.get()));
                checked = unused.size();
                var tried = new TreeSet<>(points.stream().map(Point::at).toList());
                notes.add("It agrees with " + points.size() + " exact values from " + param + " = " + tried.first()
                        + " to " + tried.last() + ".");
                return;
            }
        }
        notes.add(nothingFits("No ratio of polynomials fits", points.size()));
    }

    private void overWholeNumbers() {
        long start = samples.low().map(Conjecture::whole).orElse(Math.min(1, whole(samples.current())));
        long end = samples.high().map(Conjecture::whole).orElse(Long.MAX_VALUE / 2);
        for (int stretch = 0; stretch < STRETCHES && start <= end; stretch++) {
            start = fitStretch(start, end, stretch == 0);
        }
    }

    /** Adds the pieces that hold from a value on, and returns the first value at which they fail. */
    private long fitStretch(long start, long end, boolean first) {
        List<Point> points = List.of();
        for (int stage : STAGES) {
            int before = points.size();
            points = new ArrayList<>();
            for (long value = start;
                    value < start + stage && value <= end && Math.abs(value) <= 100 * FARTHEST;
                    value++) {
                samples.at(Fraction.of(value)).ifPresent(points::add);
            }
            Optional<Pattern> pattern =
                    points.size() > before ? Pattern.find(points, samples.otherParams(), work) : Optional.empty();
            if (pattern.isPresent()) {
                long last =
                        reach(pattern.get(), whole(points.get(points.size() - 1).at()), end);
                add(pattern.get(), points, first && pattern.get().from() == start, last);
                return last == Condition.NO_HIGH ? last : last + 1;
            }
        }
        String kinds = "no ratio of polynomials, with or without powers or a split by remainders, fits";
        notes.add(nothingFits("From " + param + " = " + start + " on, " + kinds, points.size()));
        return Condition.NO_HIGH;
    }

    private void add(Pattern pattern, List<Point> points, boolean fromTheStart, long last) {
        for (Point point : points) {
            if (whole(point.at()) < pattern.from()) {
                pieces.add(
                        Notation.piece(param, Condition.only(whole(point.at())), ClosedForm.constant(point.value())));
            }
        }
        int modulus = pattern.forms().size();
        for (int i = 1; i <= modulus; i++) {
            var when = new Condition(fromTheStart ? Condition.NO_LOW : pattern.from(), last, modulus, i % modulus);
            pieces.add(Notation.piece(param, when, pattern.forms().get(i % modulus)));
        }
        checked += pattern.checked();
        notes.add("It agrees with every exact value from " + param + " = " + pattern.from() + " to "
                + points.get(points.size() - 1).at() + ".");
    }

    /** Tries values far beyond the fit. Returns the last at which the pattern holds, if it is seen to end. */
    private long reach(Pattern pattern, long fitted, long end) {
        TreeSet<Long> far =
                new TreeSet<>(List.of(whole(samples.current()), 2 * fitted + 1, 4 * fitted, 10 * fitted + 1, end));
        samples.otherParams().forEach(other -> far.add(whole(other) + 1));
        long good = fitted;
        for (long value : far.subSet(fitted, false, Math.max(fitted, Math.min(end, FARTHEST)), true)) {
            Optional<Point> point = samples.ifCheap(Fraction.of(value));
            if (point.isEmpty()) {
                break;
            }
            if (!pattern.holdsAt(point.get())) {
                return lastGood(pattern, good, value);
            }
            good = value;
            checked++;
        }
        return Condition.NO_HIGH;
    }

    private long lastGood(Pattern pattern, long good, long bad) {
        if (bad - good == 1) {
            return good;
        }
        long middle = (good + bad) / 2;
        boolean holds =
                samples.ifCheap(Fraction.of(middle)).filter(pattern::holdsAt).isPresent();
        return holds ? lastGood(pattern, middle, bad) : lastGood(pattern, good, middle);
    }

    private String nothingFits(String what, int count) {
        return count < Pattern.CHECKS + 2
                ? "Only " + count + " values of " + param + " have an exact answer, and a fit must be checked on "
                        + Pattern.CHECKS + " more than it uses."
                : what + " the " + count + " exact values tried.";
    }

    private static long whole(Fraction value) {
        return (long) Math.max(-1e15, Math.min(1e15, value.floor().doubleValue()));
    }
}
