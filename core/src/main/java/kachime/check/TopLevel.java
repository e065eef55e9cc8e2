package kachime.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import kachime.answer.Outline;
import kachime.syntax.Item;
import kachime.syntax.Statement;
import kachime.syntax.Token;
import kachime.tree.Node;
import kachime.tree.Player;
import kachime.tree.Program;
import kachime.tree.Report;
import org.jspecify.annotations.Nullable;

/** Walks a game's declarations and statements in order, and puts the checked game together. */
final class TopLevel {
    private final Pass pass;
    private final Params params;
    private final List<Node> rules = new ArrayList<>();
    private @Nullable Token firstReport;

    TopLevel(Pass pass, Params params) {
        this.pass = pass;
        this.params = params;
    }

    Checked check(Item.@Nullable Report condition) {
        Rulebook rulebook = pass.inference.rulebook;
        for (Item item : rulebook.items()) {
            add(item);
        }
        Token goalName = pass.choices.goal();
        Report goal = goalName == null ? null : pass.reports.goal(goalName);
        List<String> order = pass.reports.names();
        if (condition != null) {
            pass.reports.add(condition, true);
        }
        Program program = new Program(
                params.values(),
                Node.Block.of(rules),
                pass.choices.players(),
                goal,
                pass.reports.reports(),
                pass.reports.figures(),
                order,
                pass.statements.tracks());
        return new Checked(program, outline(program), pass.reports.wordings());
    }

    private void add(Item item) {
        if (item instanceof Item.Report report) {
            firstReport = firstReport != null ? firstReport : report.at();
            pass.reports.add(report, false);
        } else if (item instanceof Item.Function function) {
            pass.functions.declare(function);
        } else if (item instanceof Item.EnumOf members) {
            pass.names.declareEnum(members);
        } else if (item instanceof Item.RecordOf record) {
            pass.records.declare(record);
        } else if (item instanceof Item.Player player) {
            pass.choices.declare(player);
        } else if (item instanceof Item.Param param) {
            requireBeforeReports(item);
            params.declare(param, rules);
        } else {
            Statements.refuseLostLine((Statement) item);
            requireBeforeReports(item);
            pass.statements.add((Statement) item, rules);
        }
    }

    private void requireBeforeReports(Item item) {
        if (firstReport != null) {
            throw item.at()
                    .error(
                            "reports come last, but this follows the report on line " + firstReport.line(),
                            "Move it above the first report.");
        }
    }

    private Outline outline(Program program) {
        List<Outline.Player> players = new ArrayList<>();
        for (Player player : program.players()) {
            players.add(new Outline.Player(
                    player.name(),
                    player.maximizes(),
                    Objects.requireNonNull(program.goal()).name(),
                    pass.choices.hasUsually(player)));
        }
        List<String> tracks = new ArrayList<>();
        for (Program.TrackName track : program.tracks()) {
            tracks.add(track.value());
        }
        Rulebook rulebook = pass.inference.rulebook;
        return new Outline(
                rulebook.description(), params.outlines(), players, program.order(), tracks, rulebook.names());
    }
}
