package kachime.tree;

import kachime.answer.Place;

/** A player. Those with the same {@code maximizes} are one side. */
public record Player(String name, boolean maximizes, Place place) {}
