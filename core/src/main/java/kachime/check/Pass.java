package kachime.check;

import kachime.answer.KachimeException;
import kachime.base.Limits;
import kachime.syntax.Expression;
import kachime.syntax.Token;
import org.jspecify.annotations.Nullable;

/** One walk over a game: the parts of the checker, and the state that they share. */
final class Pass {
    final Inference inference;
    final Names names;
    final Constants constants;
    final Conversions conversions;
    final Expressions expressions;
    final Operators operators;
    final Lists lists;
    final Branches branches;
    final Statements statements;
    final Changes changes;
    final Functions functions;
    final Records records;
    final BuiltIns builtIns;
    final Events events;
    final Choices choices;
    final Reports reports;

    Frame frame;
    Effects effects = new Effects(0);
    /** A mistake that only counts if no type widens afterwards. */
    @Nullable
    KachimeException suspicion;

    private int serials;
    private int depth;

    Pass(Inference inference) {
        this.inference = inference;
        frame = new Frame(new Scope(), inference.topLevel, null, 0, false);
        names = new Names(this);
        constants = new Constants(this);
        conversions = new Conversions(this);
        expressions = new Expressions(this);
        operators = new Operators(this);
        lists = new Lists(this);
        branches = new Branches(this);
        statements = new Statements(this);
        changes = new Changes(this);
        functions = new Functions(this);
        records = new Records(this);
        builtIns = new BuiltIns(this);
        events = new Events(this);
        choices = new Choices(this);
        reports = new Reports(this);
    }

    /** Checks an expression whose value is used. */
    Typed value(Expression expression) {
        enter(expression.at());
        Typed typed = expression.accept(expressions);
        leave();
        return typed;
    }

    int nextSerial() {
        return serials++;
    }

    /** Starts to gather the effects of a stretch, and gives what {@link #end} takes. */
    Effects begin() {
        Effects outer = effects;
        effects = new Effects(serials);
        effects.depth = depth;
        return outer;
    }

    /** Gives the effects since {@link #begin}, which also count for the stretch around. */
    Effects end(Effects outer) {
        Effects inner = endApart(outer);
        outer.add(inner);
        outer.depth = Math.max(outer.depth, inner.depth);
        return inner;
    }

    /** Like {@link #end} for a stretch that does not run here. */
    Effects endApart(Effects outer) {
        Effects inner = effects;
        effects = outer;
        return inner;
    }

    int depth() {
        return depth;
    }

    /** Counts a stretch that was checked elsewhere, such as a function's body, as if it stood here. */
    void inline(Effects stretch, int levels, Token at) {
        effects.add(stretch);
        reach(depth + levels, at);
    }

    void enter(Token at) {
        inference.spend(at);
        effects.size++;
        reach(++depth, at);
    }

    void leave() {
        depth--;
    }

    private void reach(int level, Token at) {
        effects.depth = Math.max(effects.depth, level);
        if (level > Limits.DEPTH) {
            throw at.limit(
                    "the rules are more than " + Limits.DEPTH + " levels deep here",
                    "Each operator of a chain, each branch and each call is a level. Use a list and a loop, or `sum`.");
        }
        if (effects.size > Limits.INLINED_NODES) {
            throw at.limit(
                    "the game has more than " + Limits.INLINED_NODES
                            + " parts once each call is replaced by its function",
                    "Call a function once in a loop, and not many times in a row.");
        }
    }
}
