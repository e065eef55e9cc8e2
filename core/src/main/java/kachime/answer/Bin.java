package kachime.answer;

import java.io.Serializable;

/** The share of the trials whose value lay in {@code from..to}, both ends included. Bins do not overlap. */
public record Bin(double from, double to, double share) implements Serializable {}
