package kachime.answer;

import java.io.Serializable;
import java.util.List;

/**
 * A report's answer among the plays where its {@code by} has one value.
 *
 * @param label that value as the game writes it: {@code 2} or {@code [2, true]}
 * @param parts the elements of {@code by [a, b]}, or else just the label
 */
public record Group(String label, List<String> parts, Answer answer) implements Serializable {
    public Group {
        parts = List.copyOf(parts);
    }
}
