package kachime.engine;

import java.util.Map;
import java.util.function.UnaryOperator;
import kachime.answer.KachimeException;
import kachime.answer.Run;
import kachime.base.Work;
import kachime.engine.Answering.Answered;

/** The points of a sweep, to be answered in any process. */
record PointJob(Loaded.Parcel game, Points points, Request request) implements Elsewhere.Job<Answered> {
    @Override
    public Answered run(long task) {
        Point point = new Point(game.open(), points.at((int) task), request);
        try {
            return answer(point, Watch.alone(request), UnaryOperator.identity());
        } catch (OutOfMemoryError full) {
            return failed(point, Watch.limit(full));
        }
    }

    /** Answers one point of a sweep. Its fault is part of the result. */
    static Answered answer(Point point, Work work, UnaryOperator<Answering> setUp) {
        try {
            work.check();
            return setUp.apply(new Answering(point, work).oneOfMany()).answer();
        } catch (KachimeException failure) {
            return failed(point, failure);
        } catch (StackOverflowError deep) {
            return failed(point, Watch.limit(deep));
        }
    }

    static Answered failed(Point point, KachimeException failure) {
        Map<String, String> params;
        try {
            params = Setup.params(point.game().check(point.settings()).program());
        } catch (KachimeException | StackOverflowError | OutOfMemoryError again) {
            params = point.settings();
        }
        return new Answered(Run.builder(params).fault(failure).build(), null);
    }
}
