package kachime.tree;

import java.util.List;
import java.util.Map;
import kachime.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A checked game, for one setting of its params.
 *
 * @param params each param's value, in the order of the text
 * @param rules one play; the variables that this block itself declares are the top-level ones
 * @param goal the report that the players name, if there are players
 * @param order the names of the reports and the figures, in the order of the text
 * @param tracks the text of each tracked expression and of its {@code by}
 */
public record Program(
        Map<String, Value> params,
        Node.Block rules,
        List<Player> players,
        @Nullable Report goal,
        List<Report> reports,
        List<Figure> figures,
        List<String> order,
        List<TrackName> tracks) {
    /** What the axes of a track are called. */
    public record TrackName(String value, String at) {}
}
