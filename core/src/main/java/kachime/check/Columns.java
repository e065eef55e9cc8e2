package kachime.check;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kachime.answer.Fraction;
import kachime.syntax.Expression;
import kachime.syntax.Token;
import kachime.text.Table;
import kachime.text.Tables;
import kachime.value.Type;
import kachime.value.Value;

/** The columns that a game reads from tables. Each is read once, so that all points of a sweep see the same numbers. */
final class Columns {
    private final Tables tables;
    private final Map<String, byte[]> files = new HashMap<>();
    private final Map<List<String>, Typed> columns = new HashMap<>();

    Columns(Tables tables) {
        this.tables = tables;
    }

    synchronized Typed read(Expression.Call call) {
        if (call.arguments().size() != 2) {
            throw BuiltIns.wrongCount(call, "column(\"hits.csv\", \"damage\")");
        }
        Expression file = call.arguments().get(0).value();
        Expression header = call.arguments().get(1).value();
        List<String> key = List.of(text(file), text(header));
        Typed column = columns.get(key);
        if (column == null) {
            List<Value> values = new ArrayList<>();
            boolean whole = true;
            for (Fraction number : Table.column(
                    key.get(0),
                    bytes(key.get(0), file.at()),
                    key.get(1),
                    header.at().place())) {
                values.add(Value.of(number));
                whole &= Constants.fitsWord(number);
            }
            column = Typed.constant(new Value.Items(values), new Type.ListOf(whole ? Type.WHOLE : Type.FRACTION));
            columns.put(key, column);
        }
        return column;
    }

    private byte[] bytes(String name, Token at) {
        byte[] bytes = files.get(name);
        if (bytes == null) {
            try {
                bytes = tables.read(name);
            } catch (IOException failure) {
                throw at.error(
                        "cannot read the table `" + name + "`: " + failure.getMessage(),
                        "Check its name, and put it beside the game.");
            }
            files.put(name, bytes);
        }
        return bytes;
    }

    private static String text(Expression argument) {
        if (!(argument instanceof Expression.Text text) || !text.holes().isEmpty()) {
            throw argument.at()
                    .error("`column` takes two plain strings", "Write it as in `column(\"hits.csv\", \"damage\")`.");
        }
        return text.pieces().get(0);
    }
}
