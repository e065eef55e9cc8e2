/**
 * Plays trials and sums them up. Every statistic is a count, an exact sum or an extreme, so the answer has the same
 * digits however the trials are split among threads or machines. {@link kachime.simulate.Simulation} is the way in.
 */
package kachime.simulate;
