package kachime.answer;

import org.jspecify.annotations.Nullable;

/**
 * How far a question has come.
 *
 * @param task what is being done, such as {@code exploring} or {@code simulating}
 * @param total 0 if it is not known
 * @param unit what is counted, such as {@code states}, {@code trials} or {@code points}
 * @param soFar the answers up to now, while a single run is being simulated
 */
public record Progress(
        String task,
        long done,
        long total,
        String unit,
        @Nullable Run soFar) {}
