/** A game as the engines see it: events, choices, ends and trials, with nothing of the language. */
package kachime.model;
