/**
 * From a question to its answer: it settles params and players, hands each report to the method that can afford it, and
 * puts the results together. It computes nothing itself but figures.
 */
package kachime.engine;
