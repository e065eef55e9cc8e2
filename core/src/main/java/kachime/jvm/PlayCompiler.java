package kachime.jvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kachime.flow.Playbook;
import kachime.flow.Ranges;
import kachime.flow.Step;
import kachime.jvm.cell.Cell;
import kachime.tree.Variable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Compiles one method of the class that plays trials. */
final class PlayCompiler extends Statements {
    /** HotSpot leaves a longer method to its interpreter. */
    private static final int LONGEST_COMPILED = 8000;

    private static final int FIRST_WEIGHT = 1000;
    private static final int LEAST_WEIGHT = 100;

    private final Events events;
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
        events = new Events(this, ranges);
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
            root.chooseLocals();
            root.run(outline.root());
            root.leaveFuel();
            root.leaveResults(results);
            if (unit.longestMethod() < LONGEST_COMPILED || weight / 2 < LEAST_WEIGHT) {
                return unit;
            }
        }
    }

    private void chooseLocals() {
        Set<Variable> locals = outline.locals(outline.root());
        if (outline.isWhole()) {
            Registers registers = new Registers(outline.root());
            locals.removeAll(registers.fields());
            if (registers.holdsStream()) {
                events.stream.hold();
            }
            if (registers.holdsFuel()) {
                code.get("fuel", int.class);
                fuel = code.keep(Opcodes.ISTORE);
            }
        }
        code.declare(locals, ranges);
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
            events.draw(draw);
        } else if (step instanceof Step.Change change) {
            events.position(target(change));
            drawCard(change);
        } else if (step instanceof Step.Choice choice) {
            consult(choice);
            for (int i = 0; i < choice.picks().size(); i++) {
                events.stream.lend();
                code.push(i);
                code.callOwn("option", "I:J");
                events.stream.takeBack();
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
            if (signal.kind() == Step.Signal.Kind.LANE) {
                events.stream.takeBack();
            }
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
}
