package kachime.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kachime.answer.KachimeException;
import kachime.syntax.Expression;
import kachime.syntax.Item;
import kachime.syntax.Token;
import kachime.text.Spelling;
import kachime.tree.Node;
import kachime.tree.Player;
import kachime.tree.Variable;
import kachime.value.Type;
import org.jspecify.annotations.Nullable;

/** Checks players and their choices. */
final class Choices {
    private final Pass pass;
    private final Map<String, Player> players = new LinkedHashMap<>();
    private final List<Item.Player> declarations = new ArrayList<>();
    private final Set<String> withoutUsually = new HashSet<>();

    // The first of each kind, for the rules about hidden information.
    private @Nullable Token knowing;
    private @Nullable Token seeingAll;
    private @Nullable Token together;

    Choices(Pass pass) {
        this.pass = pass;
    }

    void declare(Item.Player player) {
        Token name = player.at();
        if (players.put(name.text(), new Player(name.text(), player.maximizes(), name.place())) != null) {
            throw name.error("there is already a player named `" + name.text() + "`", "Choose another name.");
        }
        declarations.add(player);
        String goal = declarations.get(0).goal().text();
        if (!player.goal().text().equals(goal)) {
            throw player.goal()
                    .error(
                            "all players must name the same report, but the first names `" + goal + "`",
                            "An opponent is declared with `minimizes " + goal
                                    + "` where the first maximizes it, and the other way round.");
        }
    }

    List<Player> players() {
        return List.copyOf(players.values());
    }

    /** Where the players name their goal, or null if there are none. */
    @Nullable
    Token goal() {
        return declarations.isEmpty() ? null : declarations.get(0).goal();
    }

    boolean hasUsually(Player player) {
        return !withoutUsually.contains(player.name());
    }

    Typed choose(Expression.Call call) {
        Token at = call.at();
        if (call.arguments().size() != 2) {
            throw BuiltIns.wrongCount(call, "choose(player, options)");
        }
        Player player = player(call.arguments().get(0).value());
        Expression written = call.arguments().get(1).value();
        Typed options = Conversions.container(pass.value(written), "`choose`", written.at());
        List<Typed> operands = new ArrayList<>(List.of(options));
        List<Expression.Seen> seen = call.knowing();
        if (seen == null) {
            seeingAll = seeingAll != null ? seeingAll : at;
        } else {
            knowing = knowing != null ? knowing : at;
            for (Expression.Seen value : seen) {
                operands.add(pass.value(value.value()));
            }
        }
        Node usually = null;
        Expression habit = call.usually();
        if (habit == null) {
            withoutUsually.add(player.name());
        } else {
            Typed usual = usually(habit, options.element(), at);
            Type element = Conversions.join(
                    options.element(), usual.type(), habit.at(), "the options and what is usually chosen");
            options = pass.conversions.withElement(options, element, at);
            usually = pass.conversions.widen(usual, element, at).node();
        }
        pass.effects.choice = pass.effects.choice != null ? pass.effects.choice : at;
        Typed cutShort = Typed.cutShort(operands);
        if (cutShort != null) {
            return cutShort;
        }
        List<Node> known = seen == null ? null : Typed.nodes(operands.subList(1, operands.size()));
        Node choose = new Node.Choose(player, options.node(), known, usually, at.place());
        return Types.isUnknown(options.element()) ? Typed.never(choose, at) : new Typed(choose, options.element());
    }

    private Typed usually(Expression habit, Type option, Token at) {
        Effects outer = pass.begin();
        Typed usual = pass.value(habit);
        pass.end(outer).requireNoChange("a `usually`", at);
        // It must be among the options, so whole options need not become fractions for its sake.
        return Types.isWhole(option) && Types.isNumeric(usual.type())
                ? pass.conversions.whole(usual, "this `usually`", habit.at())
                : usual;
    }

    private Player player(Expression expression) {
        String name = expression.at().text();
        if (!(expression instanceof Expression.Name)) {
            throw expression
                    .at()
                    .error(
                            "`choose` starts with a player's name",
                            "For players who take turns, write `if first_to_move { choose(a, xs) } else { choose(b, xs) }`.");
        }
        Player player = players.get(name);
        if (player == null) {
            throw expression
                    .at()
                    .error(
                            "unknown player `" + name + "`",
                            Spelling.didYouMean(
                                    name,
                                    players.keySet(),
                                    "Declare the player above, as in `player " + name + " maximizes won`."));
        }
        return player;
    }

    boolean isTogether(Expression.Call call) {
        return call.at().text().equals("together")
                && !pass.functions.declares("together")
                && !pass.records.declares("together");
    }

    static KachimeException misplacedTogether(Token at) {
        return at.error(
                "`together` takes two `choose`s, and gives two names their values",
                "Write `let a, b = together(choose(p, xs), choose(q, ys))`.");
    }

    Typed together(Expression.Call call, Binding.Role role, List<Token> names) {
        Token at = call.at();
        if (names.size() != 2 || call.arguments().size() != 2) {
            throw misplacedTogether(at);
        }
        together = together != null ? together : at;
        List<Typed> picks = new ArrayList<>();
        List<Player> choosers = new ArrayList<>();
        for (Expression.Argument argument : call.arguments()) {
            if (argument.name() != null
                    || !(argument.value() instanceof Expression.Call choice)
                    || !choice.at().text().equals("choose")) {
                throw misplacedTogether(argument.value().at());
            }
            picks.add(choose(choice));
            choosers.add(player(choice.arguments().get(0).value()));
        }
        if (choosers.get(0).maximizes() == choosers.get(1).maximizes()) {
            throw at.error(
                    "`together` needs two opponents",
                    "One must maximize the goal, and the other minimize it. Players on one side can choose in turn.");
        }
        List<Node> nodes = new ArrayList<>();
        if (!(picks.get(0).node() instanceof Node.Choose first && picks.get(1).node() instanceof Node.Choose second)) {
            // A list of options is always empty or never made, which ends the play before anyone has chosen.
            Typed never = picks.get(picks.get(0).isNever() ? 0 : 1);
            pass.statements.declare(
                    role, names.get(0), picks.get(0).isNever() ? never : Typed.never(never.node()), nodes);
            pass.statements.declare(role, names.get(1), never, nodes);
            return Typed.never(Node.Block.of(nodes));
        }
        List<Variable> variables = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            Typed pick = picks.get(i);
            if (role == Binding.Role.LET) {
                variables.add(pass.names
                        .declareVariable(role, names.get(i), pick.type())
                        .variable());
            } else {
                variables.add(Variable.temporary(pick.node().type()));
                pass.statements.declare(
                        role, names.get(i), new Typed(new Node.Read(variables.get(i)), pick.type()), nodes);
            }
        }
        nodes.add(0, new Node.Together(variables.get(0), first, variables.get(1), second));
        return Typed.done(Node.Block.of(nodes));
    }

    /** Checks the rules that hold for a whole game with hidden information. */
    void finish() {
        if (knowing == null) {
            return;
        }
        String because = ", because the `choose` on line " + knowing.line() + " has `knowing`";
        if (together != null) {
            throw together.error(
                    "this game cannot use `together`" + because,
                    "Let the two choose in turn, and leave the first one's pick out of what the second knows.");
        }
        if (seeingAll != null) {
            throw seeingAll.error(
                    "this `choose` needs `knowing`" + because,
                    "List what the player sees here: `knowing(card)`, or `knowing()` for nothing.");
        }
        Set<Boolean> sides = new HashSet<>();
        for (Item.Player player : declarations) {
            if (!sides.add(player.maximizes())) {
                throw player.at()
                        .error(
                                "there can be only one player a side" + because,
                                "Let one player make all the choices of this side.");
            }
        }
    }
}
