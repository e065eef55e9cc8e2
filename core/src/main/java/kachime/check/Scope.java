package kachime.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The variables, params and enums that can be named at one point of the top level or of a function's body. */
final class Scope {
    private final Map<String, Binding> topLevel;
    /** A function sees only what was declared above it. */
    private final int visibleBelow;

    private final Map<String, Binding> locals = new HashMap<>();
    private final List<String> declared = new ArrayList<>();
    /** Names whose blocks have ended, for the error that a later use gets. */
    private final Map<String, Binding> ended = new HashMap<>();

    private int blocks;

    Scope() {
        this(new HashMap<>(), Integer.MAX_VALUE);
    }

    private Scope(Map<String, Binding> topLevel, int visibleBelow) {
        this.topLevel = topLevel;
        this.visibleBelow = visibleBelow;
    }

    /** The scope at the start of the function with this serial number. */
    Scope ofFunction(int serial) {
        return new Scope(topLevel, serial);
    }

    boolean isTopLevel() {
        return blocks == 0 && !inFunction();
    }

    private boolean inFunction() {
        return visibleBelow != Integer.MAX_VALUE;
    }

    boolean sees(int serial) {
        return serial < visibleBelow;
    }

    @Nullable
    Binding find(String name) {
        Binding local = locals.get(name);
        if (local != null) {
            return local;
        }
        Binding global = topLevel.get(name);
        return global != null && sees(global.serial) ? global : null;
    }

    @Nullable
    Binding ended(String name) {
        return ended.get(name);
    }

    void declare(Binding binding) {
        String name = binding.at.text();
        if (name.equals("_")) {
            return;
        }
        Binding earlier = inFunction() ? locals.get(name) : find(name);
        if (earlier != null) {
            throw binding.at.error(
                    "`" + name + "` is already " + earlier.role.noun + ", declared on line " + earlier.at.line(),
                    earlier.role == Binding.Role.VAR && binding.role != Binding.Role.LOOP
                            ? "Choose another name. To change that variable, write `" + name
                                    + " = …` with no `let` or `var`."
                            : "Choose another name.");
        }
        if (isTopLevel()) {
            topLevel.put(name, binding);
        } else {
            locals.put(name, binding);
            declared.add(name);
        }
    }

    /** Starts a block, and gives the mark that {@link #close} takes. */
    int open() {
        blocks++;
        return declared.size();
    }

    void close(int mark) {
        blocks--;
        while (declared.size() > mark) {
            String name = declared.remove(declared.size() - 1);
            ended.put(name, Objects.requireNonNull(locals.remove(name)));
        }
    }

    List<String> visibleNames() {
        List<String> names = new ArrayList<>(declared);
        for (Binding binding : topLevel.values()) {
            if (sees(binding.serial)) {
                names.add(binding.at.text());
            }
        }
        return names;
    }
}
