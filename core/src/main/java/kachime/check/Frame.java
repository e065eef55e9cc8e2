package kachime.check;

import kachime.syntax.Token;
import kachime.tree.Label;
import kachime.value.Type;
import org.jspecify.annotations.Nullable;

/** Where the checker stands in the top level, or in the body of one function. */
final class Frame {
    /** A loop that {@code break} and {@code continue} can name. */
    static final class Loop {
        final Label label = new Label();
        final int serial;
        boolean left;

        Loop(int serial) {
            this.serial = serial;
        }
    }

    final Scope scope;
    final Inferred inferred;
    /** The function's name, or null at the top level. */
    final @Nullable Token function;

    final int serial;
    /** Whether the call's value is used. If not, the function's returns need not agree. */
    final boolean valueWanted;

    @Nullable
    Loop loop;

    Type result = Types.UNKNOWN;
    boolean returnsValue;
    boolean returns;

    Frame(Scope scope, Inferred inferred, @Nullable Token function, int serial, boolean valueWanted) {
        this.scope = scope;
        this.inferred = inferred;
        this.function = function;
        this.serial = serial;
        this.valueWanted = valueWanted;
    }
}
