package kachime.jvm;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import kachime.answer.Fraction;
import kachime.flow.Nodes;
import kachime.flow.Playbook;
import kachime.flow.Ranges;
import kachime.flow.Step;
import kachime.jvm.cell.Cell;
import kachime.jvm.chance.Draws;
import kachime.jvm.chance.Shares;
import kachime.random.Stream;
import kachime.tree.Chance;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Variable;
import kachime.value.Type;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Compiles one method of the class that plays trials. */
final class PlayCompiler extends Statements {
    /** HotSpot leaves a longer method to its interpreter. */
    private static final int LONGEST_COMPILED = 8000;

    private static final int FIRST_WEIGHT = 1000;
    private static final int LEAST_WEIGHT = 100;

    private final Outline outline;
    private final Ranges ranges;
    /** The jumps out of this method, each of which it returns as its position plus 1. */
    private final List<Step.Jump> leaving = new ArrayList<>();

    private final String name;
    private int calls;
    /** The local that holds the machine's fuel, or -1. */
    private int fuel = -1;

    private PlayCompiler(Unit unit, String name, Outline outline, Ranges ranges) {
        super(unit.method(name, name.equals("run") ? ":V" : ":I"), ranges);
        this.name = name;
        this.outline = outline;
        this.ranges = ranges;
    }

    /** Returns the class of a game. It leaves the words among {@code results} in the machine's array, at their positions. */
    static Unit compile(Playbook playbook, List<Variable> results) {
        for (int weight = FIRST_WEIGHT; ; weight /= 2) {
            Unit unit = new Unit(Playing.class);
            Outline outline = new Outline(playbook.steps(), results, weight);
            PlayCompiler root = new PlayCompiler(unit, "run", outline, playbook.ranges());
            root.code.declare(outline.locals(outline.root()), playbook.ranges());
            if (outline.isWhole()) {
                root.code.get("fuel", int.class);
                root.fuel = root.code.keep(Opcodes.ISTORE);
            }
            root.run(outline.root());
            root.leaveFuel();
            root.leaveResults(results);
            if (unit.longestMethod() < LONGEST_COMPILED || weight / 2 < LEAST_WEIGHT) {
                return unit;
            }
        }
    }

    private void leaveResults(List<Variable> results) {
        for (int i = 0; i < results.size(); i++) {
            if (Cell.isWord(results.get(i).type())) {
                code.get("results", long[].class);
                code.push(i);
                code.load(results.get(i));
                code.op(Opcodes.LASTORE);
            } else {
                code.unit.cell(results.get(i));
            }
        }
        code.op(Opcodes.RETURN);
        code.unit.finished(code.end());
    }

    @Override
    void leave(Step.Jump jump) {
        if (!leaving.contains(jump)) {
            leaving.add(jump);
        }
        code.push(leaving.indexOf(jump) + 1);
        code.op(Opcodes.IRETURN);
    }

    private void call(List<Step> part) {
        PlayCompiler callee = new PlayCompiler(code.unit, name + "_" + calls++, outline, ranges);
        callee.code.declare(outline.locals(part), ranges);
        callee.run(part);
        callee.code.push(0);
        callee.code.op(Opcodes.IRETURN);
        code.unit.finished(callee.code.end());
        code.self();
        code.callOwn(callee.name, ":I");
        int way = code.keep(Opcodes.ISTORE);
        for (int i = 0; i < callee.leaving.size(); i++) {
            Label other = new Label();
            code.local(Opcodes.ILOAD, way);
            code.push(i + 1);
            code.jump(Opcodes.IF_ICMPNE, other);
            jump(callee.leaving.get(i));
            code.mark(other);
        }
    }

    @Override
    void special(Step step) {
        List<Step> part = outline.part(step);
        if (part != null) {
            call(part);
        } else if (step instanceof Step.Draw draw) {
            draw(draw);
        } else if (step instanceof Step.Change change) {
            position(target(change));
            drawCard(change);
        } else if (step instanceof Step.Choice choice) {
            consult(choice);
            for (int i = 0; i < choice.picks().size(); i++) {
                code.self();
                code.push(i);
                code.callOwn("option", "I:J");
                take(choice.picks().get(i), i);
            }
        } else {
            signal((Step.Signal) step);
        }
    }

    private void signal(Step.Signal signal) {
        Label done = new Label();
        boolean step = signal.kind() == Step.Signal.Kind.STEP;
        if (step && fuel >= 0) {
            code.out.visitIincInsn(fuel, -1);
            code.local(Opcodes.ILOAD, fuel);
            code.jump(Opcodes.IFGE, done);
        }
        leaveFuel();
        code.self();
        if (step) {
            code.callOwn(fuel >= 0 ? "refuel" : "step", ":V");
        } else {
            code.push(signal.number());
            String method = signal.kind() == Step.Signal.Kind.LANE ? "turnTo" : "track";
            code.callOwn(method, "I" + values.push(signal.inputs()) + ":V");
        }
        if (fuel >= 0) {
            code.get("fuel", int.class);
            code.local(Opcodes.ISTORE, fuel);
        }
        code.mark(done);
    }

    private void leaveFuel() {
        if (fuel >= 0) {
            code.self();
            code.local(Opcodes.ILOAD, fuel);
            code.out.visitFieldInsn(Opcodes.PUTFIELD, Code.name(Machine.class), "fuel", "I");
        }
    }

    private void stream() {
        code.self();
    }

    /** Pushes a list or a bag, and a random position in it. */
    private void position(Node list) {
        values.push(list);
        code.op(Opcodes.DUP);
        int cell = code.keep(Opcodes.ASTORE);
        stream();
        code.local(Opcodes.ALOAD, cell);
        code.call(Cell.classOf(list.type()), "length", ":J");
        code.callStatic(Draws.class, "position", "SJ:J");
    }

    /** Pushes a draw below a positive constant. A power of two needs no multiplication. */
    private void below(long bound) {
        stream();
        if (bound > 1 && Long.bitCount(bound) == 1) {
            code.push(Long.numberOfTrailingZeros(bound));
            code.call(Stream.class, "bits", "I:J");
        } else {
            code.word(bound);
            code.call(Stream.class, "below", "J:J");
        }
    }

    private void draw(Step.Draw draw) {
        List<Node> inputs = draw.inputs();
        Variable result = draw.result();
        switch (draw.chance()) {
            case CHANCE -> chance(inputs.get(0));
            case PICK -> pick(inputs.get(0), result.type());
            case PICK_WEIGHTED -> weighted(inputs.get(0), inputs.get(1), result.type());
            case DICE -> dice(inputs);
            case BINOMIAL -> {
                stream();
                code.callStatic(Draws.class, "binomial", "S" + values.push(inputs) + ":J");
            }
            case KEEP_HIGHEST, KEEP_LOWEST -> {
                long dropped = constant(inputs.get(0)) - constant(inputs.get(2));
                stream();
                values.push(inputs.subList(0, 2));
                code.word(draw.chance() == Chance.KEEP_HIGHEST ? dropped : 0);
                values.push(inputs.get(2));
                code.get(code.unit.scratch(new Type.ListOf(Type.WHOLE)));
                code.callStatic(Draws.class, "keep", "SJJJJC:J");
            }
            case ROLL -> {
                stream();
                values.push(inputs);
                code.load(result);
                code.callStatic(Draws.class, "roll", "SJJC:V");
                return;
            }
            case SHUFFLE -> {
                run(new Step.Assign(result, inputs.get(0)));
                stream();
                code.load(result);
                code.callStatic(Draws.class, "shuffle", "SC:V");
                return;
            }
            case EXPLODING -> throw new IllegalStateException("exploding dice are spelled as loops");
        }
        code.store(result);
    }

    /** Returns a whole constant of at most 62 bits, and for any other node the least long. */
    private static long constant(Node node) {
        Fraction number = Nodes.numberOf(node);
        return number != null && number.isWhole() && number.numerator().bitLength() < 62
                ? number.longValueExact()
                : Long.MIN_VALUE;
    }

    private void chance(Node probability) {
        Fraction p = Nodes.numberOf(probability);
        if (p == null
                || p.signum() < 0
                || p.compareTo(Fraction.ONE) > 0
                || p.denominator().bitLength() >= Long.SIZE) {
            stream();
            code.callStatic(Draws.class, "chance", "S" + values.push(List.of(probability)) + ":Z");
            code.op(Opcodes.I2L);
            return;
        }
        below(p.denominator().longValue());
        code.word(p.numerator().longValue());
        if (p.denominator().equals(BigInteger.TWO)) {
            code.op(Opcodes.LXOR);
            return;
        }
        code.op(Opcodes.LSUB);
        code.push(Long.SIZE - 1);
        code.op(Opcodes.LUSHR);
    }

    private void dice(List<Node> inputs) {
        if (constant(inputs.get(0)) == 1 && constant(inputs.get(1)) > 0) {
            from(1, constant(inputs.get(1)));
        } else {
            stream();
            code.callStatic(Draws.class, "dice", "S" + values.push(inputs) + ":J");
        }
    }

    private void from(long first, long length) {
        below(length);
        code.word(first);
        code.op(Opcodes.LADD);
    }

    private void pick(Node list, Type element) {
        if (!Nodes.isRange(list)) {
            position(list);
            values.partAt(list.type(), element);
            return;
        }
        boolean closed = Nodes.is(list, Op.RANGE);
        long first = constant(Nodes.parts(list).get(0));
        long last = constant(Nodes.parts(list).get(1));
        if (first != Long.MIN_VALUE && first < last) {
            from(first, last - first + (closed ? 1 : 0));
        } else {
            stream();
            code.callStatic(Draws.class, closed ? "between" : "before", "S" + values.push(Nodes.parts(list)) + ":J");
        }
    }

    private void weighted(Node list, Node weights, Type element) {
        Shares fixed = list instanceof Node.Constant elements && weights instanceof Node.Constant shares
                ? Shares.constant(elements.value().parts().size(), shares.value(), shares.type())
                : null;
        values.push(list);
        if (fixed == null) {
            shares(list, weights);
        } else {
            code.get(code.unit.shared(fixed, Shares.class));
        }
        stream();
        code.call(Shares.class, "draw", "S:J");
        values.partAt(list.type(), element);
    }
}
