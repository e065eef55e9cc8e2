package kachime.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import kachime.syntax.Expression;
import kachime.syntax.Item;
import kachime.syntax.Kind;
import kachime.syntax.Parser;
import kachime.syntax.Source;
import kachime.syntax.Statement;
import kachime.syntax.Token;
import kachime.text.Folding;
import kachime.text.Spelling;
import kachime.text.Tables;
import kachime.tree.Program;
import kachime.value.Value;

/**
 * A parsed game, which can be checked for any setting of its params. Many threads may use one at once.
 *
 * <p>Settings map a param's name to one value as a user types it: {@code 50%}, {@code 1/3}, {@code 1e6}, a member in
 * any case, or for a list or a record an expression.
 */
public final class Rulebook {
    /** The name of the report that {@link #checkWhere} adds. No game can declare it. */
    public static final String CONDITION = "--where";

    private final Source source;
    private final List<Item> items;
    private final Columns columns;

    private Rulebook(Source source, List<Item> items, Tables tables) {
        this.source = source;
        this.items = items;
        this.columns = new Columns(tables);
    }

    /** Parses a game. The name stands for it in errors. */
    public static Rulebook parse(String name, String text, Tables tables) {
        Source source = new Source(name, text);
        return new Rulebook(source, Parser.game(source), tables);
    }

    /** Parses one expression, which may have a {@code given} and a {@code by}, as a game with the report {@code result}. */
    public static Rulebook expression(String name, String text, Tables tables) {
        Source source = new Source(name, text);
        return new Rulebook(source, List.of(Parser.report(source, "result")), tables);
    }

    /** The names of the built-in functions and methods. */
    public static List<String> builtIns() {
        List<String> names = new ArrayList<>(BuiltIns.FUNCTIONS);
        names.addAll(Changes.LIST_METHODS);
        names.addAll(Changes.BAG_METHODS);
        return names;
    }

    /** Checks the game with these settings. One that names no param, or is not allowed, is a wrong call. */
    public Checked check(Map<String, String> settings) {
        return new Inference(this).check(byParam(settings), null, null);
    }

    /**
     * Like {@link #check}, with a condition as one more yes/no report, the last of {@link Program#reports}. It is named
     * {@link #CONDITION}, and is not in {@link Program#order}. A mistake in it is a wrong call.
     */
    public Checked checkWhere(Map<String, String> settings, String condition) {
        try {
            Expression test = Parser.expression(new Source(CONDITION, condition));
            Token first = test.at();
            Token name = new Token(Kind.NAME, CONDITION, first.source(), 0, 0, false);
            return new Inference(this).check(byParam(settings), new Item.Report(name, test, null, null), null);
        } catch (KachimeException mistake) {
            Place place = mistake.place().orElse(null);
            boolean inCondition = place != null && place.file().equals(CONDITION);
            throw inCondition && mistake.kind() == KachimeException.Kind.FAULT
                    ? KachimeException.wrongCall(place, mistake.getMessage(), mistake.hint())
                    : mistake;
        }
    }

    /**
     * Like {@link #check}, but a param is a top-level variable that starts with its value and never changes, as is each
     * later param whose default reads such a one. It is a fault if a constant is needed there.
     */
    public Program checkOpen(Map<String, String> settings, String param) {
        Map<String, Value> values = check(settings).program().params();
        Program open =
                new Inference(this).check(byParam(settings), null, param(param)).program();
        return new Program(
                values,
                open.rules(),
                open.players(),
                open.goal(),
                open.reports(),
                open.figures(),
                open.order(),
                open.tracks());
    }

    /** The declared name of the param that a user means, whatever its width or case; a wrong call if there is none. */
    public String param(String typed) {
        List<String> names = new ArrayList<>();
        for (Item item : items) {
            if (item instanceof Item.Param) {
                names.add(item.at().text());
            }
        }
        String name = Folding.name(typed);
        int position = Params.position(name, names);
        if (position >= 0) {
            return names.get(position);
        }
        String listed = names.isEmpty()
                ? "It has none. Declare one, as in `param " + name + " = 5`."
                : "Its params are " + Spelling.list(names) + ".";
        throw KachimeException.wrongCall(
                null, "the game has no param named `" + name + "`", Spelling.didYouMean(name, names, listed));
    }

    private Map<String, String> byParam(Map<String, String> settings) {
        Map<String, String> byParam = new HashMap<>();
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            String name = param(setting.getKey());
            if (byParam.put(name, setting.getValue()) != null) {
                throw KachimeException.wrongCall(null, "`" + name + "` is set twice", "Keep one of the settings.");
            }
        }
        return byParam;
    }

    /** Every name that the top level declares, with the fields and members, for completion in an editor. */
    public List<String> names() {
        Set<String> names = new LinkedHashSet<>();
        for (Item item : items) {
            for (Token name : declaredBy(item)) {
                names.add(name.text());
            }
            if (item instanceof Item.RecordOf record) {
                for (Token field : record.fields()) {
                    names.add(field.text());
                }
            }
        }
        names.remove("_");
        return List.copyOf(names);
    }

    /** The comment at the top of the text. */
    public String description() {
        return source.description();
    }

    static List<Token> declaredBy(Item item) {
        if (item instanceof Statement) {
            return item instanceof Statement.Variable variable ? variable.names() : List.of();
        }
        List<Token> names = new ArrayList<>(List.of(item.at()));
        if (item instanceof Item.EnumOf members) {
            names.addAll(members.members());
        }
        return names;
    }

    List<Item> items() {
        return items;
    }

    Columns columns() {
        return columns;
    }
}
