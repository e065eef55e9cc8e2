package kachime.explore;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import kachime.base.Work;
import kachime.flow.Inlined;
import kachime.flow.Planner;
import kachime.jvm.CompiledTrials;
import kachime.model.Manner;
import kachime.model.Model;
import kachime.model.Rules;
import kachime.model.Script;
import kachime.model.Strategy;
import kachime.model.Trials;
import kachime.tree.Node;
import kachime.tree.Player;
import kachime.tree.Program;
import kachime.tree.Report;
import org.jspecify.annotations.Nullable;

/** A checked game with each player's manner settled. Nothing is planned or compiled before it is needed. */
public final class CompiledRules implements Rules {
    private final Program program;
    private final Map<String, Manner> manners;
    private final Map<Report, Planner.Needs> needs = new HashMap<>();
    private @Nullable Planner planner;
    private @Nullable Inlined inlined;
    private @Nullable List<Node.Choose> open;

    private CompiledRules(Program program, Map<String, Manner> manners) {
        this.program = program;
        this.manners = Map.copyOf(manners);
    }

    /** Returns the rules in which each player plays as named, or else best. */
    public static Rules of(Program program, Map<String, Manner> manners) {
        return new CompiledRules(program, manners);
    }

    synchronized Planner planner() {
        if (planner == null) {
            planner = new Planner(program, this::manner);
        }
        return planner;
    }

    synchronized Inlined inlined() {
        if (inlined == null) {
            inlined = planner().inlined();
        }
        return inlined;
    }

    private synchronized List<Node.Choose> open() {
        if (open == null) {
            open = program.players().isEmpty() ? List.of() : planner().openChoices();
        }
        return open;
    }

    private synchronized Planner.Needs needs(Report report) {
        Planner.Needs known = needs.get(report);
        if (known == null) {
            known = planner().needs(report);
            needs.put(report, known);
        }
        return known;
    }

    @Override
    public Program program() {
        return program;
    }

    @Override
    public Manner manner(Player player) {
        return manners.getOrDefault(player.name(), Manner.BEST);
    }

    @Override
    public boolean needsStrategy() {
        return !open().isEmpty();
    }

    @Override
    public boolean hasKnowing() {
        return needsStrategy() && open().get(0).knowing() != null;
    }

    @Override
    public boolean usesReals(Report report) {
        return planner().mentionsReals(report) && needs(report).reals();
    }

    @Override
    public Model goal(boolean withUsual, Work work) {
        return new ExploredModel(planner().goal(withUsual), this, new Follower(Follower.NO_STRATEGY), work);
    }

    @Override
    public List<List<Report>> groups(List<Report> reports) {
        Map<Object, List<Report>> groups = new LinkedHashMap<>();
        for (Report report : reports) {
            Object states = reports.size() == 1 ? report : needs(report).states();
            groups.putIfAbsent(states, new ArrayList<>());
            Objects.requireNonNull(groups.get(states)).add(report);
        }
        return List.copyOf(groups.values());
    }

    @Override
    public Model chain(List<Report> group, boolean tallies, Supplier<Strategy> strategy, Work work) {
        return new ExploredModel(planner().chain(group, tallies), this, new Follower(strategy), work);
    }

    @Override
    public Function<Trials.@Nullable Tracker, Trials> trials(
            List<Report> reports, boolean tracks, Supplier<Strategy> strategy, Work work) {
        return new CompiledTrials.Factory(planner().playing(reports, tracks), () -> new Follower(strategy), work);
    }

    @Override
    public Script script(Supplier<Strategy> strategy) {
        return new FollowingScript(inlined(), planner(), strategy);
    }
}
