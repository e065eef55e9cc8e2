package kachime.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kachime.base.Limits;
import kachime.syntax.Expression;
import kachime.syntax.Item;
import kachime.syntax.Token;
import kachime.text.Spelling;
import kachime.tree.Node;
import kachime.tree.Op;
import kachime.value.Type;

/** Checks the making of records and the reading of their fields. */
final class Records {
    /** {@code made} joins the field types of all its records so far, because a field keeps one type. */
    private record Declared(Token at, int serial, List<String> fields, Type[] made) {}

    private final Pass pass;
    private final Map<String, Declared> records = new HashMap<>();

    Records(Pass pass) {
        this.pass = pass;
    }

    void declare(Item.RecordOf record) {
        pass.functions.requireNew(record.at());
        Type[] made = new Type[record.fields().size()];
        Arrays.fill(made, Types.UNKNOWN);
        records.put(
                record.at().text(),
                new Declared(
                        record.at(), pass.nextSerial(), Names.distinct(record.fields(), "field", Limits.FIELDS), made));
    }

    boolean declares(String name) {
        Declared record = records.get(name);
        return record != null && pass.frame.scope.sees(record.serial);
    }

    Set<String> names() {
        return records.keySet();
    }

    Typed make(Expression.Call call) {
        Token at = call.at();
        Declared record = Objects.requireNonNull(records.get(at.text()));
        List<String> fields = record.fields;
        Map<String, Typed> values = new LinkedHashMap<>();
        for (Expression.Argument argument : call.arguments()) {
            Token name = argument.name();
            if (name == null) {
                throw argument.value()
                        .at()
                        .error(
                                "each field of a record must be named",
                                "Write `" + at.text() + "(" + String.join(": …, ", fields) + ": …)`.");
            }
            int position = position(at.text(), fields, name);
            Typed value = pass.value(argument.value());
            if (values.put(name.text(), value) != null) {
                throw name.error("the field `" + name.text() + "` is named twice", "Remove one.");
            }
            record.made[position] = Conversions.join(
                    record.made[position],
                    value.type(),
                    argument.value().at(),
                    "the values of the field `" + name.text() + "`");
            Types.requireSmall(record.made[position], at);
        }
        // Fields are computed in the order in which they are written, which need not be that of the declaration.
        List<Node> statements = new ArrayList<>();
        if (!new ArrayList<>(values.keySet()).equals(fields)) {
            for (Map.Entry<String, Typed> entry : values.entrySet()) {
                entry.setValue(entry.getValue().keptBy(statements));
            }
        }
        List<Typed> operands = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        for (String field : fields) {
            Typed value = values.get(field);
            if (value == null) {
                throw at.error(
                        "this `" + at.text() + "` lacks the field `" + field + "`",
                        "Add `" + field + ": …`. Every field must be given.");
            }
            operands.add(value);
            types.add(value.type());
        }
        Type type = new Type.RecordOf(at.text(), fields, types);
        Types.requireSmall(type, at);
        return pass.constants.apply(Op.RECORD, operands, type, at).after(statements);
    }

    Typed field(Typed record, int position, Token at) {
        return pass.constants.apply(
                Op.FIELD,
                List.of(record, Typed.whole(position)),
                Types.parts(record.type()).get(position),
                at);
    }

    static int position(Type type, Token field) {
        if (type instanceof Type.RecordOf record) {
            return position(record.name(), record.fields(), field);
        }
        String name = field.text();
        String hint = "Only records have fields.";
        if (Changes.LIST_METHODS.contains(name) || Changes.BAG_METHODS.contains(name)) {
            hint = "To call the method, write `." + name + "()`.";
        } else if (Types.isContainer(type)) {
            boolean length = name.equals("len") || name.equals("length") || name.equals("size");
            hint = length ? "Write `len(xs)`." : "Take an element first, as in `xs[0]." + name + "`.";
        }
        throw field.error(Types.describe(type) + " has no field `" + name + "`", hint);
    }

    private static int position(String record, List<String> fields, Token field) {
        int position = fields.indexOf(field.text());
        if (position < 0) {
            throw field.error(
                    "`" + record + "` has no field `" + field.text() + "`",
                    Spelling.didYouMean(field.text(), fields, "Its fields are " + Spelling.list(fields) + "."));
        }
        return position;
    }
}
