package kachime.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ContestTest {
    private final Side ours = Side.of("ours", List.of("a"));
    private final Side theirs = Side.of("theirs", List.of("b"));

    @Test
    void sidesTakeTurnsAndASlowOneRunsOnce() throws Exception {
        Side slow = Side.of("slow", List.of("c")).once();
        List<String> order = new ArrayList<>();
        double[] seconds = {9, 5, 7, 1, 4, 2, 6};
        Map<Side, Sample> medians = new Contest("x", Ratio.time(ours, theirs, 1), Ratio.time(ours, slow, 1))
                .medians(
                        side -> {
                            order.add(side.name());
                            return new Sample(seconds[order.size() - 1], 10, false);
                        },
                        3);
        assertThat(order).containsExactly("ours", "theirs", "slow", "ours", "theirs", "ours", "theirs");
        assertThat(List.of(ours, theirs, slow))
                .map(side -> medians.get(side).seconds())
                .containsExactly(2.0, 5.0, 7.0);
    }

    @Test
    void aRowSaysWhetherTheTargetIsMet() {
        Map<Side, Sample> medians = Map.of(ours, new Sample(2, 50, false), theirs, new Sample(1, 200, false));
        assertThat(Ratio.speed(ours, theirs, 0.8).row("x", medians))
                .isEqualTo("| x | ours | 2 s | 50 MB | theirs | 1 s | 200 MB | speed 0.5 | ≥ 0.8, **missed** |");
        assertThat(Ratio.memory(ours, theirs, 1).row("x", medians)).endsWith("| memory 0.25 | ≤ 1, met |");
    }

    @Test
    void aPeerThatWasCutOffGivesOnlyABound() {
        Map<Side, Sample> medians = Map.of(ours, new Sample(6, 50, false), theirs, new Sample(30, 200, true));
        assertThat(Ratio.time(ours, theirs, 0.1).row("x", medians))
                .endsWith("| > 30 s | > 200 MB | time < 0.2 | ≤ 0.1, not shown |");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyARightAnswerIsTimed(@TempDir Path scratch) throws Exception {
        Side side = Side.of("echo", List.of("echo", "{\"mean\": 0.4707, \"seconds\": 1.5}"))
                .onItsOwnClock();
        var meter = new ProcessMeter(scratch, 10);
        assertThat(meter.measure(side.answering("\"mean\":", 0.4707, 1e-9)).seconds())
                .isEqualTo(1.5);
        assertThat(meter.measure(side.answering("\"mean\":", 0.5, 1e-9)).failed())
                .isTrue();
    }
}
