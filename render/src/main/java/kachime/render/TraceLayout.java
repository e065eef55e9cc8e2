package kachime.render;

import java.util.ArrayList;
import java.util.List;
import kachime.answer.Trace;
import kachime.render.Document.Block;
import kachime.render.Document.Paragraph;

/** Lays out a play: what it says at the margin, its events and choices set in, and then its reports. */
final class TraceLayout {
    private TraceLayout() {}

    static List<Block> of(Trace trace) {
        List<Block> blocks = new ArrayList<>();
        if (!trace.params().isEmpty()) {
            blocks.add(new Paragraph(Phrases.settings(trace.params())));
        }
        if (trace.trial() != null) {
            blocks.add(new Paragraph("trial " + trace.trial() + " with seed " + trace.seed()));
        }
        List<String> lines = new ArrayList<>();
        String margin = trace.said().isEmpty() ? "" : "    ";
        for (Trace.Step step : trace.steps()) {
            String place = margin + "line " + step.line() + ": " + step.source();
            lines.add(
                    switch (step.kind()) {
                        case SAY -> step.text();
                        case EVENT -> place + " -> " + step.text();
                        case CHOICE ->
                            place + " chooses " + step.text() + " (of " + Phrases.some(step.options(), ", ") + ")";
                    });
        }
        if (!lines.isEmpty()) {
            blocks.add(new Document.Code(lines));
        }
        if (trace.ending() == Trace.Ending.EVENTS_RAN_OUT) {
            blocks.add(new Paragraph("The outcomes ran out here, before the end of the play."));
        } else if (trace.ending() == Trace.Ending.CUT_OFF) {
            blocks.add(new Document.Notice("warning", "the play was stopped at the limit on steps. [cut_off]"));
        }
        if (!trace.reports().isEmpty()) {
            TableBuilder table = new TableBuilder().left("report").left("value");
            trace.reports().forEach((name, value) -> table.row().cell(name).cell(value));
            blocks.add(table.build());
        }
        trace.notes().forEach(note -> blocks.add(new Paragraph("note: " + note)));
        return blocks;
    }
}
