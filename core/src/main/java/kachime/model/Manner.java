package kachime.model;

/** How a player plays. */
public enum Manner {
    BEST,
    RANDOM,
    USUAL
}
