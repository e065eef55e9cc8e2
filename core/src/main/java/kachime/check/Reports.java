package kachime.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kachime.syntax.Expression;
import kachime.syntax.Item;
import kachime.syntax.Token;
import kachime.text.Spelling;
import kachime.tree.Figure;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.tree.Report;
import kachime.tree.Variable;
import kachime.value.Type;
import org.jspecify.annotations.Nullable;

/** Checks reports, and the figures that are made of their answers. */
final class Reports {
    /** A report or a figure that later ones may name. {@code levels} is how deep its value reaches. */
    private record Earlier(
            Item.Report syntax,
            Typed value,
            Effects effects,
            int levels,
            @Nullable Report report,
            List<Figure.Mean> means) {}

    private final Pass pass;
    private final Map<String, Earlier> earlier = new LinkedHashMap<>();
    private final Map<String, Figure.Mean> meanOf = new HashMap<>();
    private final List<Report> reports = new ArrayList<>();
    private final List<Figure> figures = new ArrayList<>();
    private final Map<String, Checked.Wording> wordings = new HashMap<>();
    /** The means that the current report reads, by report; null outside reports. */
    private @Nullable Map<String, Figure.Mean> means;

    Reports(Pass pass) {
        this.pass = pass;
    }

    List<Report> reports() {
        return List.copyOf(reports);
    }

    List<Figure> figures() {
        return List.copyOf(figures);
    }

    List<String> names() {
        return List.copyOf(earlier.keySet());
    }

    Map<String, Checked.Wording> wordings() {
        return Map.copyOf(wordings);
    }

    private boolean inReport() {
        return means != null && pass.frame.function == null;
    }

    List<String> readableNames() {
        return inReport() ? names() : List.of();
    }

    /** Checks a report. A {@code condition} must be a yes/no. */
    void add(Item.Report syntax, boolean condition) {
        Token name = syntax.at();
        Earlier twin = earlier.get(name.text());
        if (twin != null) {
            throw name.error(
                    "there is already a report named `" + name.text() + "`, on line "
                            + twin.syntax.at().line(),
                    "Give this one another name: `report other = …`.");
        }
        Map<String, Figure.Mean> used = new LinkedHashMap<>();
        means = used;
        Effects outer = pass.begin();
        Typed value = condition ? pass.conversions.condition(syntax.value()) : pass.value(syntax.value());
        Expression.Seen given = syntax.given();
        Expression.Seen by = syntax.by();
        Node filter = given == null ? null : solid(pass.conversions.condition(given.value()), Typed.yesNo(false));
        List<String> groups = new ArrayList<>();
        Node group = by == null ? null : solid(group(by, groups), Typed.whole(0));
        Effects effects = pass.end(outer);
        means = null;
        effects.requireNoChange("a report", name);
        refuseSkippable(effects.skippableRead);
        Report report = null;
        if (used.isEmpty()) {
            requireAnswerable(value.type(), syntax.value().at());
            report = new Report(
                    name.text(),
                    reports.size(),
                    solid(value, condition ? Typed.yesNo(false) : Typed.whole(0)),
                    filter,
                    group,
                    name.place());
            reports.add(report);
        } else {
            requireFigure(syntax, value, effects);
            figures.add(new Figure(name.text(), value.node(), List.copyOf(used.values()), name.place()));
        }
        wordings.put(name.text(), new Checked.Wording(given == null ? "" : given.text(), groups));
        earlier.put(
                name.text(),
                new Earlier(syntax, value, effects, effects.depth - pass.depth(), report, List.copyOf(used.values())));
    }

    /** A node with a type, even if it can only fault. */
    private static Node solid(Typed typed, Typed standIn) {
        return typed.isNever() ? standIn.after(List.of(typed.node())).node() : typed.node();
    }

    private Typed group(Expression.Seen by, List<String> texts) {
        if (!(by.value() instanceof Expression.ListOf list) || !isPlain(list)) {
            texts.add(by.text());
            return pass.value(by.value());
        }
        List<Typed> parts = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        for (Expression.Element element : list.elements()) {
            parts.add(pass.value(element.value()));
            types.add(parts.get(parts.size() - 1).type());
        }
        texts.addAll(elementTexts(by.text()));
        return pass.constants.apply(Op.RECORD, parts, new Type.RecordOf("", List.copyOf(texts), types), list.at());
    }

    private static boolean isPlain(Expression.ListOf list) {
        for (Expression.Element element : list.elements()) {
            if (element.copies() != null || element.condition() != null) {
                return false;
            }
        }
        return !list.elements().isEmpty();
    }

    /** Cuts the text of a list literal at its own commas. */
    private static List<String> elementTexts(String list) {
        List<String> texts = new ArrayList<>();
        int depth = 0;
        int start = 1;
        for (int i = 1; i < list.length(); i++) {
            char c = list.charAt(i);
            if (depth == 0
                    && (c == ',' || i == list.length() - 1)
                    && !list.substring(start, i).isBlank()) {
                texts.add(list.substring(start, i).strip());
                start = i + 1;
            }
            depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
        }
        return texts;
    }

    private void refuseSkippable(@Nullable Token read) {
        Token stop = pass.effects.stop;
        if (read != null && stop != null) {
            throw read.error(
                    "a report cannot read `" + read.text() + "`, because the `stop` on line " + stop.line()
                            + " can skip its declaration",
                    "Declare it with `var` and a first value before anything that can stop, and set it here.");
        }
    }

    private static void requireAnswerable(Type type, Token at) {
        Type single = type instanceof Type.ListOf ? type.element() : type;
        if (single instanceof Type.Simple || single instanceof Type.EnumOf) {
            return;
        }
        String hint = "Report each row on its own, or join the rows with `+`.";
        if (single instanceof Type.RecordOf record) {
            hint = "Report one field, such as `." + record.fields().get(0)
                    + "`, or group another report `by` the record.";
        } else if (single instanceof Type.BagOf) {
            hint = "Report `len(b)`, `count(b, x)` or `sorted(b)`, or group another report `by` the bag.";
        }
        throw at.error(
                "a report is a yes/no, a number, a real, a member of an enum or a list of these, but this is "
                        + Types.describe(type),
                hint);
    }

    private static void requireFigure(Item.Report syntax, Typed value, Effects effects) {
        String holds = "A figure holds only constants, arithmetic, built-ins and `mean(report)`.";
        Expression.Seen extra = syntax.given() != null ? syntax.given() : syntax.by();
        if (extra != null) {
            throw extra.value()
                    .at()
                    .error(
                            "a report with `mean` in it is a figure, which has no `given` or `by`",
                            "Put the condition on the reports whose means it takes.");
        }
        Token obstacle = effects.notConstant();
        if (obstacle != null) {
            throw obstacle.error(
                    "a figure is made of answers, but this belongs to a single play",
                    "Report it on its own, and take `mean` of that report. " + holds);
        }
        if (!isArithmetic(value.node())) {
            throw syntax.value().at().error("a figure cannot branch, loop or call the game's functions", holds);
        }
        if (!Types.isNumeric(value.type())) {
            throw syntax.value()
                    .at()
                    .error("a figure must be a number or a real, but this is " + Types.describe(value.type()), holds);
        }
    }

    private static boolean isArithmetic(Node node) {
        if (!(node instanceof Node.Apply apply)) {
            return node instanceof Node.Constant || node instanceof Node.Read;
        }
        for (Node operand : apply.operands()) {
            if (!isArithmetic(operand)) {
                return false;
            }
        }
        return true;
    }

    /** The value of the earlier report with this name, spelled out; or null if no report can be meant. */
    @Nullable
    Typed named(Token name) {
        Earlier report = inReport() ? earlier.get(name.text()) : null;
        if (report == null || means == null) {
            return null;
        }
        String obstacle = report.syntax.given() != null
                ? "`given`"
                : report.syntax.by() != null ? "`by`" : report.effects.chance != null ? "chance" : null;
        if (obstacle != null) {
            throw name.error(
                    "the report `" + name.text() + "` has " + obstacle + " in it, so other reports cannot read it",
                    "Keep the value in a variable, with `let` above the reports. For its answer, write `mean("
                            + name.text() + ")`.");
        }
        for (Figure.Mean mean : report.means) {
            means.put(mean.report().name(), mean);
        }
        pass.inline(report.effects, report.levels, name);
        return report.value;
    }

    Typed mean(Expression.Call call) {
        Token at = call.at();
        if (!inReport() || means == null) {
            throw at.error(
                    "`mean` takes a report's answer, so it can only stand in a later report",
                    "For the average of a list, write `sum(xs) / len(xs)`.");
        }
        if (call.arguments().size() != 1 || !(call.arguments().get(0).value() instanceof Expression.Name argument)) {
            throw at.error(
                    "`mean` takes the name of an earlier report",
                    "Write `report r = …` above, and `mean(r)` here. For the average of a list, write `sum(xs) / len(xs)`.");
        }
        Token name = argument.at();
        Report report = find(name, "above this one").report;
        if (report == null) {
            throw name.error("`" + name.text() + "` is a figure, which has no mean", "Write its name alone.");
        }
        Type type = requireScalar(report, name, "`mean`");
        Figure.Mean mean = meanOf.get(name.text());
        if (mean == null) {
            mean = new Figure.Mean(
                    new Variable("mean(" + name.text() + ")", Types.isReal(type) ? Type.REAL : Type.FRACTION), report);
            meanOf.put(name.text(), mean);
        }
        means.put(name.text(), mean);
        return new Typed(new Node.Read(mean.variable()), mean.variable().type());
    }

    /** The report that the players name. */
    Report goal(Token name) {
        Report report = find(name, "at the end").report;
        if (report == null || report.given() != null || report.by() != null) {
            throw name.error(
                    "the goal `" + name.text() + "` must be a report with no `given`, `by` or `mean`",
                    "Add a plain report for the players, and keep this one under another name.");
        }
        requireScalar(report, name, "a goal");
        return report;
    }

    private Earlier find(Token name, String where) {
        Earlier report = earlier.get(name.text());
        if (report == null) {
            String add = "Add `report " + name.text() + (pass.frame.scope.find(name.text()) != null ? "` " : " = …` ")
                    + where + ".";
            throw name.error(
                    "there is no report named `" + name.text() + "`",
                    Spelling.didYouMean(name.text(), earlier.keySet(), add));
        }
        return report;
    }

    private static Type requireScalar(Report report, Token name, String user) {
        Type type = report.value().type();
        if (!Types.isNumeric(type) && !Types.isYesNo(type)) {
            throw name.error(
                    user + " needs a yes/no or number report, but `" + name.text() + "` is " + Types.describe(type),
                    "Add a report that turns it into one.");
        }
        return type;
    }
}
