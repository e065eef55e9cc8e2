package kachime.solve;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kachime.answer.Answer;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.model.Model;
import kachime.solve.linear.Arithmetic;
import kachime.solve.linear.Meter;
import kachime.tree.Report;
import org.jspecify.annotations.Nullable;

/** Answers the reports of one model, each by the best method that is allowed and affordable. */
final class Attempt {
    private final Inquiry inquiry;
    private final Exploration exploration;
    private final Search search;
    private final Model model;
    private final Map<Report, List<Answer>> answers;

    /** The reports without an answer, by their places in the model. */
    private final List<Integer> open = new ArrayList<>();

    private long states;

    /** Prepares to add to the answers. It is wary if other reports of the game have already been too much. */
    Attempt(Inquiry inquiry, List<Report> reports, Map<Report, List<Answer>> answers, boolean wary) {
        this.inquiry = inquiry;
        this.answers = answers;
        exploration = inquiry.explore(reports, true);
        search = new Search(exploration, inquiry.method(), wary);
        model = exploration.model;
        for (Report report : reports) {
            open.add(model.reports().indexOf(report));
        }
    }

    /** Returns how many states the answers rest on. */
    long states() {
        return states;
    }

    /** Answers as many reports as it can, and throws a limit if any is left. */
    void run() {
        try {
            if (search.findsAll()) {
                solve(exploration.order);
            } else {
                solveLikeliest();
            }
        } catch (KachimeException failure) {
            KachimeException limit = Inquiry.onlyLimit(failure);
            throw exploration.explains(limit) ? limit : exploration.refusal(limit.getMessage(), limit.hint());
        }
    }

    private void solve(Order order) {
        states = order.size();
        if (inquiry.method() == Method.EXACT) {
            solve(order, List.copyOf(open), true, Budget.SOLVING);
            return;
        }
        if (inquiry.method() == null) {
            tryFractions(order);
        }
        if (!open.isEmpty()) {
            solve(order, List.copyOf(open), false, Budget.SOLVING);
        }
    }

    private void tryFractions(Order order) {
        List<Integer> all = new ArrayList<>();
        List<Integer> untallied = new ArrayList<>();
        for (int index : open) {
            if (!inquiry.rules().usesReals(model.reports().get(index))) {
                all.add(index);
                if (model.tallyOf(index) < 0) {
                    untallied.add(index);
                }
            }
        }
        // Moments cost several times what probability alone does.
        if (!affords(order, all, Budget.FRACTIONS) && untallied.size() < all.size()) {
            untallied.retainAll(open);
            affords(order, untallied, Budget.FRACTIONS / 2);
        }
    }

    private boolean affords(Order order, List<Integer> reports, double allowance) {
        try {
            if (!reports.isEmpty()) {
                solve(order, reports, true, allowance);
            }
            return true;
        } catch (KachimeException failure) {
            Inquiry.onlyLimit(failure);
            return false;
        }
    }

    private void solve(Order order, List<Integer> reports, boolean exact, double allowance) {
        Meter meter = new Meter(inquiry.work(), exact ? "solving in fractions" : "solving", allowance);
        List<Endings> endings =
                new Flow(order, exact ? Arithmetic.exact(meter) : Arithmetic.floating(meter), reports).run();
        Distributions distributions = new Distributions(inquiry, order, allowance);
        KachimeException limit = null;
        for (int i = 0; i < reports.size(); i++) {
            try {
                answer(reports.get(i), distributions.answers(reports.get(i), endings.get(i)));
            } catch (KachimeException failure) {
                if (inquiry.method() != null) {
                    throw failure;
                }
                limit = Inquiry.onlyLimit(failure);
            }
        }
        if (limit != null) {
            throw limit;
        }
    }

    private void answer(Integer index, List<Answer> found) {
        answers.put(model.reports().get(index), found);
        open.remove(index);
    }

    private void solveLikeliest() {
        boolean lastResort = inquiry.method() != null;
        Likeliest likeliest = new Likeliest(exploration, List.copyOf(open), search.limitOfLikeliest());
        List<Partial> partials = new ArrayList<>();
        for (int index : open) {
            partials.add(new Partial(model, index, likeliest, inquiry.insisted()));
        }
        refine(likeliest, partials, exploration.effort() + search.patience());
        Order whole = likeliest.whole();
        boolean precise = true;
        boolean answered = true;
        for (Partial partial : partials) {
            precise &= partial.isPrecise();
            answered &= partial.answers(lastResort) != null;
        }
        if (whole == null && !precise && search.findsAllAtLast(answered)) {
            whole = exploration.order;
        }
        if (whole != null) {
            solve(whole);
            return;
        }
        states = likeliest.size();
        String why = null;
        for (Partial partial : partials) {
            List<Answer> found = partial.answers(lastResort);
            if (found == null) {
                why = partial.whyNot();
            } else {
                answer(partial.index, found);
            }
        }
        if (why != null) {
            refuse(why, likeliest.overflow() != null ? likeliest.overflow() : search.overflow());
        }
    }

    private void refine(Likeliest likeliest, List<Partial> partials, double patientUntil) {
        while (likeliest.round()) {
            boolean wished = false;
            for (int i = 0; i < partials.size(); i++) {
                partials.get(i).update(likeliest.endings().get(i));
                double wish = partials.get(i).wish();
                boolean promising = partials.get(i).bounded && likeliest.isOnCourse(wish);
                wished |= wish > 1 && (exploration.effort() < patientUntil || promising);
            }
            if (!wished) {
                return;
            }
        }
    }

    private void refuse(String why, @Nullable KachimeException fault) {
        if (fault == null) {
            throw exploration.refusal(why, "raise --budget");
        }
        if (inquiry.method() != null) {
            throw fault;
        }
        throw exploration.refusal("in very rare plays a number outgrows 64 bits, so the mean has no proved bound", "");
    }
}
