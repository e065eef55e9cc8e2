package kachime.strategy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import kachime.base.Work;

/**
 * Counts the visits inside one strongly connected component. It pushes probability round until none is left. Where that
 * is slow it eliminates nodes, without subtraction (Grassmann, Taksar and Heyman 1985).
 */
final class Cycles {
    private static final int FIRST_SWEEPS = 300;
    private static final double SWEEP_EFFORT = 2e9;
    private static final double ELIMINATION_EFFORT = 3e7;
    private static final int BYTES_AN_ENTRY = 160;
    private static final double DUST = 1e-16;

    private final int size;
    private final Work work;
    private final int[][] targets;
    private final double[][] chances;
    private final double[] exits;
    private long edges;
    private boolean leaks;
    private boolean settled = true;

    Cycles(int size, Work work) {
        this.size = size;
        this.work = work;
        targets = new int[size][];
        chances = new double[size][];
        exits = new double[size];
    }

    /** Takes a node's edges; {@code nodeOf} is negative for the states outside. */
    void add(int node, Course course, int[] nodeOf) {
        int[] inner = new int[course.count];
        double[] shares = new double[course.count];
        int count = 0;
        for (int edge = 0; edge < course.count; edge++) {
            if (nodeOf[course.next[edge]] < 0) {
                exits[node] += course.chances[edge];
                leaks = true;
            } else {
                inner[count] = nodeOf[course.next[edge]];
                shares[count++] = course.chances[edge];
            }
        }
        targets[node] = Arrays.copyOf(inner, count);
        chances[node] = Arrays.copyOf(shares, count);
        edges += count;
    }

    boolean isSettled() {
        return settled;
    }

    /** Returns the visits that follow from these arrivals from outside, which it uses up. */
    double[] visits(double[] arrivals) {
        double[] visits = new double[size];
        if (!leaks) {
            Arrays.fill(visits, Double.POSITIVE_INFINITY);
            return visits;
        }
        double dust = DUST * Arrays.stream(arrivals).sum();
        settled = sweep(arrivals, visits, FIRST_SWEEPS, dust)
                || eliminate(arrivals.clone(), visits)
                || sweep(arrivals, visits, SWEEP_EFFORT * work.budget() / edges, dust);
        return visits;
    }

    private boolean sweep(double[] waiting, double[] visits, double sweeps, double dust) {
        for (int sweep = 0; sweep < sweeps; sweep++) {
            double moved = 0;
            for (int node = 0; node < size; node++) {
                double mass = waiting[node];
                waiting[node] = 0;
                visits[node] += mass;
                moved += mass;
                for (int edge = 0; edge < targets[node].length; edge++) {
                    waiting[targets[node][edge]] += mass * chances[node][edge];
                }
            }
            if (moved <= dust) {
                return true;
            }
            work.check();
        }
        return false;
    }

    /** A node's visits are {@code own} plus each earlier node's visits times its share. */
    private record Equation(int node, double own, Map<Integer, Double> shares) {}

    /** Adds the visits that follow from what is waiting; or changes no visit and returns false if it is too costly. */
    private boolean eliminate(double[] waiting, double[] visits) {
        double entries = Math.min(ELIMINATION_EFFORT * work.budget(), work.bytes() / 2.0 / BYTES_AN_ENTRY);
        if (edges + 4.0 * size > entries) {
            return false;
        }
        Elimination graph = new Elimination(waiting);
        List<Equation> equations = new ArrayList<>();
        PriorityQueue<Long> cheapest = new PriorityQueue<>();
        for (int node = 0; node < size; node++) {
            cheapest.add(graph.key(node));
        }
        while (!cheapest.isEmpty()) {
            long key = cheapest.remove();
            int node = (int) key;
            if (graph.key(node) > key) {
                cheapest.add(graph.key(node));
                continue;
            }
            entries -= (double) graph.cost(node);
            if (entries < 0) {
                return false;
            }
            equations.add(graph.remove(node));
            work.check();
        }
        double[] more = new double[size];
        for (int i = size - 1; i >= 0; i--) {
            Equation equation = equations.get(i);
            double sum = equation.own();
            for (Map.Entry<Integer, Double> share : equation.shares().entrySet()) {
                sum += more[share.getKey()] * share.getValue();
            }
            more[equation.node()] = sum;
            visits[equation.node()] += sum;
        }
        return true;
    }

    /** The nodes that are left. An edge from a node to itself is dropped, as only the ways out count. */
    private final class Elimination {
        private final List<Map<Integer, Double>> out = new ArrayList<>();
        private final List<Set<Integer>> in = new ArrayList<>();
        private final double[] leaving = exits.clone();
        private final double[] waiting;

        Elimination(double[] waiting) {
            this.waiting = waiting;
            for (int node = 0; node < size; node++) {
                out.add(new HashMap<>());
                in.add(new HashSet<>());
            }
            for (int node = 0; node < size; node++) {
                for (int edge = 0; edge < targets[node].length; edge++) {
                    link(node, targets[node][edge], chances[node][edge]);
                }
            }
        }

        long cost(int node) {
            return (long) in.get(node).size() * out.get(node).size();
        }

        long key(int node) {
            return (Math.min(cost(node), Integer.MAX_VALUE) << Integer.SIZE) | node;
        }

        Equation remove(int node) {
            Map<Integer, Double> onward = out.set(node, Map.of());
            double away = leaving[node];
            for (double chance : onward.values()) {
                away += chance;
            }
            Map<Integer, Double> shares = new HashMap<>();
            for (int from : in.set(node, Set.of())) {
                double share = out.get(from).remove(node) / away;
                shares.put(from, share);
                leaving[from] += share * leaving[node];
                onward.forEach((to, chance) -> link(from, to, share * chance));
            }
            double own = waiting[node] / away;
            onward.forEach((to, chance) -> {
                in.get(to).remove(node);
                waiting[to] += own * chance;
            });
            return new Equation(node, own, shares);
        }

        private void link(int from, int to, double chance) {
            if (from != to) {
                out.get(from).merge(to, chance, Double::sum);
                in.get(to).add(from);
            }
        }
    }
}
