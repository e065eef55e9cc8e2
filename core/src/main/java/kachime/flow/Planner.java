package kachime.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import kachime.model.Manner;
import kachime.tree.Label;
import kachime.tree.Node;
import kachime.tree.Player;
import kachime.tree.Program;
import kachime.tree.Report;
import kachime.tree.Variable;
import org.jspecify.annotations.Nullable;

/** Inlines a game once, and makes from that the steps for each use. Safe from many threads. */
public final class Planner {
    private final Program program;
    private final Function<Player, Manner> manners;
    private final Label end = new Label();
    /** The rules as written, but with functions inlined. Every plan shares their variables. */
    private final List<Step> rules;

    private @Nullable Plan goal;

    /** Plans a game whose players play in these manners. */
    public Planner(Program program, Function<Player, Manner> manners) {
        this.program = program;
        this.manners = manners;
        rules = counted(ForLoops.aroundChoices(new Inliner(end).steps(program.rules(), null), manners));
    }

    /** Marks each pass of a loop of the text as one step of a trial. */
    private static List<Step> counted(List<Step> steps) {
        return Steps.rewrite(steps, (step, out) -> {
            if (step instanceof Step.Loop || step instanceof Step.For) {
                List<Step> signal = List.of(new Step.Signal(Step.Signal.Kind.STEP, 0, List.of()));
                out.add(step.map(node -> node, body -> Nodes.joined(signal, body)));
            } else {
                out.add(step);
            }
        });
    }

    static List<Step> uncounted(List<Step> steps, boolean keepAsides) {
        return Steps.rewrite(steps, (step, out) -> {
            if (!(step instanceof Step.Signal) && (keepAsides || !(step instanceof Step.Aside))) {
                out.add(step);
            }
        });
    }

    /** Returns the choices that are left to best play. */
    public List<Node.Choose> openChoices() {
        List<Node.Choose> open = new ArrayList<>();
        for (Step step : Steps.all(rules)) {
            for (Step.Asked asked : step instanceof Step.Ask ask ? ask.players() : List.<Step.Asked>of()) {
                if (manners.apply(asked.source().player()) == Manner.BEST) {
                    open.add(asked.source());
                }
            }
        }
        return open;
    }

    /** Wraps what a {@code stop} can skip in a block. What comes before it is then in one list with the reports. */
    private List<Step> stoppable(List<Step> steps) {
        int first = 0;
        while (first < steps.size() && !Steps.jumpsOut(steps.subList(first, first + 1))) {
            first++;
        }
        return Nodes.joined(steps.subList(0, first), List.of(new Step.Block(end, steps.subList(first, steps.size()))));
    }

    private Choices following() {
        return Choices.following(manners, site -> goal(false).sees(site));
    }

    /** Returns the steps of a trial. Its events do not depend on the reports, and each report has a lane of its own. */
    public Playbook playing(List<Report> reports, boolean tracks) {
        List<Step> steps = stoppable(following().settle(rules));
        List<Readout> readouts = new ArrayList<>();
        for (Report report : reports) {
            List<Step> own = new ArrayList<>();
            readouts.add(Readout.evaluate(report, new Inliner(end), own));
            for (Step step : Steps.all(own)) {
                if (step.branches() || step instanceof Step.Loop || step instanceof Step.For) {
                    steps.add(new Step.Signal(Step.Signal.Kind.LANE, report.position() + 1, List.of()));
                    break;
                }
            }
            steps.addAll(counted(own));
        }
        steps = Compounds.spell(tracked(steps, tracks), false);
        Faults faults = new Faults(steps, RangeAnalysis.of(steps, Map.of(), Map.of()));
        List<Variable> atEnd = Readout.variables(readouts);
        steps = Memberships.flag(Liveness.slice(steps, atEnd, faults, true), atEnd);
        return new Playbook(
                steps, readouts, RangeAnalysis.of(steps, Map.of(), Map.of()).withCreepingCounters(steps));
    }

    private static List<Step> tracked(List<Step> steps, boolean tracks) {
        return Steps.rewrite(steps, (step, out) -> {
            if (!(step instanceof Step.Aside aside)) {
                out.add(step);
            } else if (tracks && aside.source() instanceof Node.Track track) {
                out.addAll(uncounted(aside.steps(), false));
                if (!aside.inputs().isEmpty()) {
                    out.add(new Step.Signal(Step.Signal.Kind.TRACK, track.track(), aside.inputs()));
                }
            }
        });
    }

    /** Returns the plan in which best play is solved. */
    public Plan goal(boolean withUsual) {
        if (withUsual) {
            return goalDraft(true).plan(true);
        }
        synchronized (this) {
            if (goal == null) {
                goal = goalDraft(false).plan(true);
            }
            return goal;
        }
    }

    private Draft goalDraft(boolean withUsual) {
        List<Report> reports = List.of(Objects.requireNonNull(program.goal()));
        return draft(Choices.open(manners, withUsual), reports, Draft.Use.GOAL);
    }

    /** Returns the plan of some reports, in which choices follow the strategy. */
    public Plan chain(List<Report> reports, boolean tallies) {
        return draft(following(), reports, tallies ? Draft.Use.CHAIN : Draft.Use.CHAIN_WITHOUT_TALLIES)
                .plan(true);
    }

    /** Returns the manners under which every option of every choice can be met by chance. */
    public Manner atRandom(Player player) {
        return manners.apply(player) == Manner.BEST ? Manner.RANDOM : manners.apply(player);
    }

    /** Returns a plan that signals the outcome of each event of the text, and in which best play is random. */
    public Plan witness(List<Report> reports) {
        return draft(Choices.open(this::atRandom, false), reports, Draft.Use.WITNESS)
                .plan(false);
    }

    private Draft draft(Choices choices, List<Report> reports, Draft.Use use) {
        List<Step> steps = stoppable(choices.settle(uncounted(rules, false)));
        List<Readout> readouts = new ArrayList<>();
        for (Report report : reports) {
            readouts.add(Readout.evaluate(report, new Inliner(end), steps));
        }
        steps = Steps.rewrite(steps, (step, out) -> {
            if (!(step instanceof Step.Aside)) {
                out.add(step);
            }
            if (use == Draft.Use.WITNESS && step.branches()) {
                out.add(new Step.Signal(Step.Signal.Kind.OUTCOME, 0, Nodes.reads(step.outputs())));
            }
        });
        return Draft.of(steps, readouts, use);
    }

    /** What is known of a report before anything is explored. Reports with equal {@code states} need the same ones. */
    public record Needs(Object states, boolean reals) {}

    /** Returns what a report needs. One with chance of its own shares its states with no other. */
    public Needs needs(Report report) {
        Draft draft = draft(following(), List.of(report), Draft.Use.CHAIN);
        List<Step> own = new ArrayList<>();
        Readout.evaluate(report, new Inliner(end), own);
        boolean reals = holdReals(draft.steps())
                || (!openChoices().isEmpty() && holdReals(goalDraft(false).steps()));
        return new Needs(Steps.anyBranches(own) ? report : draft.signature(Steps.writtenIn(rules)), reals);
    }

    /** Tells whether there is a real in the rules, a report or the goal, whether or not it bears on anything. */
    public boolean mentionsReals(Report report) {
        List<Step> own = new ArrayList<>();
        Readout.evaluate(report, new Inliner(end), own);
        if (program.goal() != null) {
            Readout.evaluate(program.goal(), new Inliner(end), own);
        }
        return holdReals(uncounted(rules, false)) || holdReals(own);
    }

    private static boolean holdReals(List<Step> steps) {
        for (Step step : Steps.all(steps)) {
            for (Node input : step.inputs()) {
                if (holdsReals(input)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean holdsReals(Node node) {
        for (Node part : Nodes.parts(node)) {
            if (holdsReals(part)) {
                return true;
            }
        }
        return RangeRules.holdsReals(node.type());
    }

    /** Returns the inlined rules as a tree again, for the interpreter. */
    public Inlined inlined() {
        return new Inlined(program, end, uncounted(rules, true));
    }
}
