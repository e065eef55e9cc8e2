package kachime.solve;

import java.util.List;
import java.util.Map;
import kachime.answer.Answer;
import kachime.tree.Report;

/**
 * What {@link Chains} found. Each report that was asked for is in one of the two maps.
 *
 * @param answers one for a report, or for a list one for each element
 * @param declined why no exact or numeric answer was affordable, as a sentence; empty under a named method
 * @param states how many the answers rest on
 */
public record Solution(Map<Report, List<Answer>> answers, Map<Report, String> declined, long states) {}
