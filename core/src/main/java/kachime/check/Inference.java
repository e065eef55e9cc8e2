package kachime.check;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import kachime.answer.KachimeException;
import kachime.base.Limits;
import kachime.syntax.Item;
import kachime.syntax.Token;
import kachime.value.Type;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/** One check of a game: as many passes as it takes until no variable's type widens any more. */
final class Inference {
    /** Real games take two or three passes. Only a long chain of variables that widen one another gets near this. */
    private static final long MOST_NODES_CHECKED = 25L * Limits.INLINED_NODES;

    /** Over all passes. */
    private static final long MOST_CONSTANT_STEPS = 200_000_000;

    final Rulebook rulebook;
    final Inferred topLevel = new Inferred();
    /** The values of the constant calls so far, so that no pass computes one again. Null where it took too long. */
    final Map<String, @Nullable Value> calls = new HashMap<>();

    private final Map<String, Inferred> functions = new HashMap<>();
    private final IdentityHashMap<Item.EnumOf, Type.EnumOf> enums = new IdentityHashMap<>();
    private long nodesChecked;
    private long constantSteps;

    Inference(Rulebook rulebook) {
        this.rulebook = rulebook;
    }

    Checked check(Map<String, String> settings, Item.@Nullable Report condition, @Nullable String openParam) {
        while (true) {
            int changes = topLevel.changes();
            Pass pass = new Pass(this);
            try {
                Checked checked = new TopLevel(pass, new Params(pass, settings, openParam)).check(condition);
                if (topLevel.changes() == changes) {
                    pass.functions.checkUncalled();
                    changes = topLevel.changes();
                    if (pass.suspicion != null) {
                        throw pass.suspicion;
                    }
                    pass.choices.finish();
                    return checked;
                }
            } catch (KachimeException mistake) {
                // With a stale type the mistake may be none, and its message may name the wrong type.
                if (topLevel.changes() == changes || mistake.kind() == KachimeException.Kind.LIMIT) {
                    throw pass.suspicion != null ? pass.suspicion : mistake;
                }
            }
        }
    }

    /** What is known of a function's variables for one list of argument types. */
    Inferred ofFunction(String key) {
        Inferred inferred = functions.get(key);
        if (inferred == null) {
            inferred = new Inferred();
            functions.put(key, inferred);
        }
        return inferred;
    }

    /** The same object in every pass, because what earlier passes inferred is compared by identity. */
    Type.EnumOf typeOf(Item.EnumOf declaration) {
        Type.EnumOf type = enums.get(declaration);
        if (type == null) {
            type = new Type.EnumOf(
                    declaration.at().text(), Names.distinct(declaration.members(), "member", Limits.MEMBERS));
            enums.put(declaration, type);
        }
        return type;
    }

    void spendOnConstants(long steps, Token at) {
        constantSteps += steps;
        if (constantSteps > MOST_CONSTANT_STEPS) {
            throw at.limit(
                    "working out this game's constants takes too long",
                    "Compute long lists beforehand, and read them with `column`.");
        }
    }

    void spend(Token at) {
        if (++nodesChecked > MOST_NODES_CHECKED) {
            throw at.limit(
                    "finding this game's types takes too long",
                    "Start each variable with the kind of value that it will hold, such as `0.0` for fractions.");
        }
    }
}
