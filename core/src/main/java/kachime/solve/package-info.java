/**
 * Exact and proved answers for a game whose choices are settled. {@link kachime.solve.Exploration} orders the states,
 * {@link kachime.solve.Flow} carries probability through them to the ends, and {@link kachime.solve.Summary} words what
 * arrives. {@code docs/methods.md} has the proof.
 */
package kachime.solve;
