package kachime.check;

import kachime.syntax.Token;
import kachime.tree.Node;
import kachime.tree.Variable;
import kachime.value.Type;
import org.jspecify.annotations.Nullable;

/** What a name stands for in an expression. */
final class Binding {
    /** How it was declared. */
    enum Role {
        PARAM("a param"),
        LET("a variable"),
        VAR("a variable"),
        PARAMETER("a parameter of the function"),
        LOOP("the variable of a loop"),
        ENUM("an enum"),
        MEMBER("a member of an enum");

        final String noun;

        Role(String noun) {
            this.noun = noun;
        }
    }

    final Role role;
    final Token at;
    final int serial;
    /** The constant, or the read of the variable, with the type that it starts as. */
    final Typed start;
    /** Where a {@code var}'s type is remembered for the next pass. */
    final Inferred inferred;

    Type type;
    /** Whether a {@code stop} can skip its declaration. */
    boolean skippable;
    /** A second enum with a member of this name. */
    @Nullable
    String alsoIn;
    /** The serial number from which on the name is shared. */
    int sharedFrom = Integer.MAX_VALUE;

    Binding(Role role, Token at, int serial, Typed start, Inferred inferred) {
        this.role = role;
        this.at = at;
        this.serial = serial;
        this.start = start;
        this.inferred = inferred;
        this.type = start.type();
    }

    Variable variable() {
        return ((Node.Read) start.node()).variable();
    }
}
