package kachime.simulate;

import java.util.ArrayList;
import java.util.List;
import kachime.answer.Track;
import kachime.base.Work;
import kachime.model.Trials;
import kachime.tree.Program;

/** Plays a run's trials twice more: to find each track's axis, and then its values along that. */
final class Tracks {
    private final Simulation simulation;
    private final Plan plan;
    private final Work work;

    Tracks(Simulation simulation, Plan plan, Work work) {
        this.simulation = simulation;
        this.plan = plan;
        this.work = work;
    }

    void addTo(Sample sample, Series played) {
        List<Program.TrackName> names = simulation.trackNames();
        Axes axes = new Axes(names.size());
        if (names.isEmpty() || !repeat(played, axes, "measuring tracks", sample)) {
            return;
        }
        Fan[] fans = new Fan[names.size()];
        double[][] grids = axes.grids();
        for (int track = 0; track < fans.length; track++) {
            fans[track] = new Fan(grids[track]);
        }
        if (repeat(played, new Fans(fans), "tracking", sample)) {
            List<Track> tracks = new ArrayList<>();
            for (int track = 0; track < fans.length; track++) {
                tracks.add(fans[track].track(
                        names.get(track).value(), names.get(track).at()));
            }
            sample.tracks = List.copyOf(tracks);
        }
    }

    /** Tells whether all the trials were played. */
    private boolean repeat(Series played, Gatherer gatherer, String phase, Sample sample) {
        Series series = new Series(simulation, plan, plan.seed, gatherer, work).watched(phase, () -> {});
        series.repeat(played);
        sample.interrupted = series.stopped();
        return !series.stopped();
    }

    private static final class Fans implements Gatherer, Trials.Tracker {
        private static final long serialVersionUID = 1;

        private final Fan[] fans;

        Fans(Fan[] fans) {
            this.fans = fans;
        }

        @Override
        public Gatherer blank() {
            Fan[] blanks = new Fan[fans.length];
            for (int track = 0; track < fans.length; track++) {
                blanks[track] = fans[track].blank();
            }
            return new Fans(blanks);
        }

        @Override
        public Trials.Tracker tracker() {
            return this;
        }

        @Override
        public void point(int track, double at, double value) {
            fans[track].point(at, value);
        }

        @Override
        public boolean ended(Trials trials, long trial) {
            for (Fan fan : fans) {
                fan.keep(trial);
            }
            return true;
        }

        @Override
        public void cutOff(long trial) {
            for (Fan fan : fans) {
                fan.forget();
            }
        }

        @Override
        public void add(Gatherer later) {
            for (int track = 0; track < fans.length; track++) {
                fans[track].add(((Fans) later).fans[track]);
            }
        }
    }
}
