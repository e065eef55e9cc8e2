package kachime.explore;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import kachime.flow.Inlined;
import kachime.flow.Nodes;
import kachime.flow.Planner;
import kachime.interpret.Interpreter;
import kachime.jvm.cell.Bytes;
import kachime.jvm.cell.Cell;
import kachime.jvm.cell.Room;
import kachime.model.Mix;
import kachime.model.Script;
import kachime.model.Strategy;
import kachime.tree.Node;
import kachime.tree.Program;
import kachime.tree.Variable;
import kachime.value.Value;

/** Advises the interpreter in one play. */
final class FollowingScript implements Script {
    private final Inlined inlined;
    private final Planner planner;
    private final Follower follower;
    private final Map<Integer, List<Node>> sees = new HashMap<>();
    private final int[] memories = new int[2];

    FollowingScript(Inlined inlined, Planner planner, Supplier<Strategy> strategy) {
        this.inlined = inlined;
        this.planner = planner;
        follower = new Follower(strategy);
    }

    @Override
    public Program program() {
        return inlined.program();
    }

    @Override
    public Mix advise(Node.Choose choose, Function<Variable, Value> variables) {
        int site = inlined.site(choose);
        Bytes seen = new Bytes();
        for (Node node : sees.computeIfAbsent(site, planner.goal(false)::sees)) {
            Map<Variable, Value> read = new HashMap<>();
            for (Variable variable : Nodes.variables(node)) {
                read.put(variable, variables.apply(variable));
            }
            Cell.encode(Interpreter.evaluate(node, read), node.type(), seen, new Room(Long.MAX_VALUE));
        }
        return follower.at(follower.state(site, seen), choose.player().maximizes(), memories[side(choose)]);
    }

    private static int side(Node.Choose choose) {
        return choose.player().maximizes() ? 0 : 1;
    }

    @Override
    public void taken(Node.Choose choose, Mix mix, int option) {
        if (choose.knowing() != null) {
            memories[side(choose)] = mix.memory() + option;
        }
    }
}
