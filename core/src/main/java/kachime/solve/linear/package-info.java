/**
 * Strongly connected components and their linear equations, in exact or proved floating-point arithmetic. Nothing here
 * knows of reports or players.
 */
package kachime.solve.linear;
