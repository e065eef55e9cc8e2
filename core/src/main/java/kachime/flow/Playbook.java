package kachime.flow;

import java.util.List;

/** A game as a simulation plays it: steps that leave each report's answer in variables. */
public record Playbook(List<Step> steps, List<Readout> readouts, Ranges ranges) {}
