package kachime.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kachime.syntax.Expression;
import kachime.syntax.Kind;
import kachime.syntax.Statement;
import kachime.syntax.Token;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Program;
import kachime.tree.Variable;
import kachime.value.Type;

/** Checks statements and blocks. A statement's type says whether it may run to its end. */
final class Statements implements Statement.Visitor<Typed> {
    private final Pass pass;
    private final List<Program.TrackName> tracks = new ArrayList<>();
    private final Map<String, Integer> trackPositions = new HashMap<>();

    Statements(Pass pass) {
        this.pass = pass;
    }

    List<Program.TrackName> tracks() {
        return List.copyOf(tracks);
    }

    /** Adds a statement's nodes to those of its block, and tells whether it may run to its end. */
    boolean add(Statement statement, List<Node> nodes) {
        pass.enter(statement.at());
        Typed typed = statement.accept(this);
        pass.leave();
        // Declarations stand directly in the block to which their variables belong.
        if (typed.node() instanceof Node.Block block
                && block.label() == null
                && (statement instanceof Statement.Variable || block.nodes().isEmpty())) {
            nodes.addAll(block.nodes());
        } else {
            nodes.add(typed.node());
        }
        return !typed.isNever();
    }

    Typed block(Expression.Block block, boolean valueWanted) {
        int mark = pass.frame.scope.open();
        List<Statement> statements = block.statements();
        List<Node> nodes = new ArrayList<>();
        boolean ends = true;
        Typed value = null;
        for (int i = 0; i < statements.size(); i++) {
            Statement statement = statements.get(i);
            boolean last = i == statements.size() - 1;
            if (valueWanted && last && ends && statement instanceof Statement.Evaluate result) {
                value = pass.value(result.value());
            } else {
                if (!last) {
                    refuseLostLine(statement);
                }
                ends &= add(statement, nodes);
            }
        }
        pass.frame.scope.close(mark);
        if (value != null) {
            return value.after(nodes);
        }
        if (valueWanted && ends) {
            throw (statements.isEmpty()
                            ? block.at()
                            : statements.get(statements.size() - 1).at())
                    .error("this branch gives no value, but its value is used", "End the branch with an expression.");
        }
        return new Typed(Node.Block.of(nodes), ends ? Types.DONE : Types.UNKNOWN);
    }

    /** A line that starts with a minus was meant to go on from the one above, and would be dropped without a word. */
    static void refuseLostLine(Statement statement) {
        if (statement.at().kind() == Kind.MINUS) {
            throw statement
                    .at()
                    .error(
                            "this line is a statement of its own, and its value is not used",
                            "To go on from the line above, end that line with the `-`. To count down, write `x -= 1`.");
        }
    }

    @Override
    public Typed variable(Statement.Variable declaration) {
        Binding.Role role = declaration.at().kind() == Kind.VAR ? Binding.Role.VAR : Binding.Role.LET;
        List<Token> names = declaration.names();
        List<Node> nodes = new ArrayList<>();
        if (declaration.value() instanceof Expression.Call call && pass.choices.isTogether(call)) {
            return pass.choices.together(call, role, names);
        }
        Typed value = pass.value(declaration.value());
        if (names.size() == 1) {
            declare(role, names.get(0), value, nodes);
        } else {
            Token at = declaration.value().at();
            Typed list = pass.conversions.list(value, "unpacking", at);
            Typed kept = pass.constants
                    .apply(Op.UNPACK, List.of(list, Typed.whole(names.size())), list.type(), at)
                    .keptBy(nodes);
            for (int i = 0; i < names.size(); i++) {
                declare(
                        role,
                        names.get(i),
                        pass.constants.apply(Op.INDEX, List.of(kept, Typed.whole(i)), kept.element(), at),
                        nodes);
            }
        }
        return new Typed(Node.Block.of(nodes), value.isNever() ? Types.UNKNOWN : Types.DONE);
    }

    void declare(Binding.Role role, Token name, Typed value, List<Node> nodes) {
        if (role == Binding.Role.LET && Constants.isConstant(value.node())) {
            pass.names.declare(role, name, value);
            return;
        }
        Binding binding = pass.names.declareVariable(role, name, value.type());
        nodes.add(new Node.Assign(
                binding.variable(),
                pass.conversions.widen(value, binding.type, name).node(),
                true));
    }

    @Override
    public Typed assign(Statement.Assign assign) {
        return pass.changes.assign(assign);
    }

    @Override
    public Typed evaluate(Statement.Evaluate statement) {
        if (statement.value() instanceof Expression.Binary test
                && test.at().kind() == Kind.EQUAL
                && pass.changes.isVariable(test.left())) {
            throw test.at().error("this comparison's answer is not used", "To assign, write `=`.");
        }
        return pass.expressions.statement(statement.value());
    }

    @Override
    public Typed loop(Statement.Loop statement) {
        Expression test = statement.condition();
        Typed condition = test == null ? Typed.yesNo(true) : pass.conversions.condition(test);
        Frame.Loop loop = new Frame.Loop(pass.nextSerial());
        Node body = body(loop, statement.body());
        if (condition.isNever() || Branches.isAlways(condition, false)) {
            return condition.dropped();
        }
        boolean endless = Branches.isAlways(condition, true);
        Node guarded =
                endless ? body : new Node.If(condition.node(), body, new Node.Jump(loop.label, false), Type.NOTHING);
        Node node = new Node.Loop(loop.label, guarded, statement.at().place());
        return endless && !loop.left ? Typed.never(node) : Typed.done(node);
    }

    @Override
    public Typed each(Statement.For statement) {
        Typed list = pass.conversions.list(
                pass.value(statement.list()), "`for`", statement.list().at());
        int mark = pass.frame.scope.open();
        Variable variable = pass.names
                .declareVariable(Binding.Role.LOOP, statement.variable(), list.element())
                .variable();
        Frame.Loop loop = new Frame.Loop(pass.nextSerial());
        Node body = body(loop, statement.body());
        pass.frame.scope.close(mark);
        return list.isNever()
                ? list
                : Typed.done(new Node.For(
                        loop.label, variable, list.node(), body, statement.at().place()));
    }

    private Node body(Frame.Loop loop, Expression.Block block) {
        Frame.Loop outer = pass.frame.loop;
        pass.frame.loop = loop;
        Node body = block(block, false).node();
        pass.frame.loop = outer;
        return body;
    }

    @Override
    public Typed jump(Statement.Jump jump) {
        Token at = jump.at();
        if (at.kind() == Kind.RETURN) {
            return pass.functions.leave(jump);
        }
        if (at.kind() == Kind.STOP) {
            pass.effects.stop = pass.effects.stop != null ? pass.effects.stop : at;
            return Typed.never(new Node.Stop());
        }
        Frame.Loop loop = pass.frame.loop;
        if (loop == null) {
            throw at.error(
                    "`" + at.text() + "` stands in no loop", "`return` leaves a function, and `stop` ends the play.");
        }
        loop.left |= at.kind() == Kind.BREAK;
        pass.effects.changes(loop.serial, at);
        return Typed.never(new Node.Jump(loop.label, at.kind() == Kind.CONTINUE));
    }

    @Override
    public Typed say(Statement.Say say) {
        List<Typed> values = shown(say.text().holes(), say.at());
        boolean reachable = Typed.cutShort(values) == null;
        return Typed.done(
                reachable
                        ? new Node.Say(
                                say.text().pieces(),
                                Typed.nodes(values),
                                say.at().place())
                        : Node.Block.EMPTY);
    }

    @Override
    public Typed track(Statement.Track track) {
        List<Expression> parts = List.of(track.value().value(), track.by().value());
        List<Typed> values = shown(parts, track.at());
        for (int i = 0; i < parts.size(); i++) {
            Conversions.numeric(values.get(i), "`track`", parts.get(i).at());
        }
        if (Typed.cutShort(values) != null) {
            return Typed.done(Node.Block.EMPTY);
        }
        int position = trackPositions.getOrDefault(track.value().text(), tracks.size());
        if (position == tracks.size()) {
            trackPositions.put(track.value().text(), position);
            tracks.add(new Program.TrackName(track.value().text(), track.by().text()));
        }
        List<Typed> reals = pass.conversions.widen(values, Type.REAL, track.at());
        return Typed.done(new Node.Track(
                position, reals.get(0).node(), reals.get(1).node(), track.at().place()));
    }

    /** The values in a {@code say} or a {@code track}, which a play must not notice being left out. */
    private List<Typed> shown(List<Expression> expressions, Token keyword) {
        Effects outer = pass.begin();
        List<Typed> values = new ArrayList<>();
        for (Expression expression : expressions) {
            values.add(pass.value(expression));
        }
        Effects effects = pass.end(outer);
        effects.requireNoChange("a `" + keyword.text() + "`", keyword);
        if (effects.chance != null) {
            throw effects.chance.error(
                    "a random event cannot happen in a `" + keyword.text() + "` (line " + keyword.line() + ")",
                    "Keep its outcome with `let` first, and show that.");
        }
        pass.effects.shows = keyword;
        return values;
    }
}
