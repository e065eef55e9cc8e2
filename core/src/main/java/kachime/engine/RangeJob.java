package kachime.engine;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import kachime.base.Work;
import kachime.simulate.Cluster;
import kachime.simulate.Part;
import kachime.simulate.Ranges;
import kachime.simulate.Simulation;
import kachime.tree.Program;
import kachime.tree.Report;

/** Ranges of one point's trials, to be played in any process. Each process compiles and solves the game once. */
final class RangeJob implements Elsewhere.Job<Part> {
    private static final long serialVersionUID = 1;
    private static final Recent<Simulation> SIMULATIONS = new Recent<>();

    private final Loaded.Parcel game;
    private final Map<String, String> settings;
    private final Request request;
    private final List<Integer> reports;
    private final Ranges ranges;

    RangeJob(Point point, List<Report> reports, Ranges ranges) {
        this.game = point.game().parcel();
        this.settings = new LinkedHashMap<>(point.settings());
        this.request = point.request();
        this.reports = reports.stream().map(Report::position).toList();
        this.ranges = ranges;
    }

    @Override
    public Part run(long task) {
        return simulation().play(ranges, task);
    }

    /** The rows of the same trials, each starting with these cells. */
    Elsewhere.RowJob withRows(List<String> first, List<Class<?>> types) {
        return new WithRows(this, first, types);
    }

    private Simulation simulation() {
        return SIMULATIONS.get(List.of(game.id(), settings, request.plays, request.budget, reports), () -> {
            Program program = game.open().check(settings).program();
            Work work = Watch.alone(request);
            Setup setup = new Setup(program, request, work);
            return new Simulation(
                    setup.rules(),
                    setup,
                    reports.stream().map(program.reports()::get).toList(),
                    work);
        });
    }

    /** Sends a simulation's ranges to the workers. */
    record Dispatch(Elsewhere elsewhere, Point point, List<Report> reports) implements Cluster {
        @Override
        public int parallelism() {
            return elsewhere.parallelism();
        }

        @Override
        public void play(Ranges ranges, Consumer<Part> inOrder) {
            elsewhere.run(new RangeJob(point, reports, ranges), ranges.count(), inOrder);
        }
    }

    private record WithRows(RangeJob job, List<String> first, List<Class<?>> types) implements Elsewhere.RowJob {
        @Override
        public long count() {
            return job.ranges.count();
        }

        @Override
        public Iterator<List<String>> rows(long task) {
            Iterator<List<String>> rows = job.simulation().rows(job.ranges, task);
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return rows.hasNext();
                }

                @Override
                public List<String> next() {
                    return Rows.joined(first, rows.next());
                }
            };
        }
    }
}
