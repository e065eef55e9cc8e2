package kachime.engine;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import kachime.base.Work;
import kachime.model.Manner;
import kachime.model.Rules;
import kachime.model.Strategy;
import kachime.tree.Program;

/** Gives tests of the single engines a game's rules and its best play, as the engine sets them up. */
public record Setups(Rules rules, Supplier<Strategy> strategy) {
    public static Setups of(Program program, Map<String, Manner> manners, Work work) {
        Request request = new Request();
        request.plays = new TreeMap<>();
        manners.forEach((player, manner) -> request.plays.put(player, manner.name()));
        Setup setup = new Setup(program, request, work);
        return new Setups(setup.rules(), setup);
    }
}
