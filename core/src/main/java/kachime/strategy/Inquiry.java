package kachime.strategy;

import java.util.List;
import java.util.Map;
import kachime.answer.Method;
import org.jspecify.annotations.Nullable;

/**
 * What to show of best play.
 *
 * @param at the value or range that each of these variables must have, as typed
 * @param grid two variables, or none
 * @param rule whether to look for short rules; null looks unless the inquiry is about something else
 * @param top how many situations and mistakes to list; null for about a screen
 * @param method null takes the best that is affordable
 */
public record Inquiry(
        Map<String, String> at,
        List<String> grid,
        boolean mistakes,
        @Nullable Boolean rule,
        @Nullable Integer top,
        @Nullable Method method) {
    private static final int SCREEN = 20;

    boolean wantsRule() {
        return rule != null ? rule : at.isEmpty() && grid.isEmpty() && !mistakes;
    }

    int rows() {
        return top != null ? top : SCREEN;
    }
}
