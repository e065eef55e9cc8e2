package kachime.render;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kachime.answer.Answer;
import kachime.answer.Group;
import kachime.answer.Warning;

/** Gathers the warnings and notes of many answers, so that each is said once with all that it applies to. */
final class Remarks {
    private final Map<Warning.Code, Map<String, Set<String>>> warnings = new LinkedHashMap<>();
    private final Map<String, Set<String>> notes = new LinkedHashMap<>();

    /** Adds what an answer remarks, and what its groups remark besides. */
    void add(Answer answer) {
        for (Warning warning : answer.warnings()) {
            warn(warning, answer.name());
        }
        for (Group group : answer.groups()) {
            for (Warning warning : group.answer().warnings()) {
                if (!answer.warns(warning.code())) {
                    warn(firstOfItsKind(answer, warning), answer.name() + "{" + group.label() + "}");
                }
            }
        }
        for (String note : answer.notes()) {
            note(note, answer.name());
        }
    }

    /** Notes that differ only in a bracket of details are one, in the words of the first. */
    void note(String note, String subject) {
        int details = note.indexOf(" (");
        for (Map.Entry<String, Set<String>> known : notes.entrySet()) {
            if (details > 0 && known.getKey().startsWith(note.substring(0, details + 2))) {
                known.getValue().add(subject);
                return;
            }
        }
        subjects(notes, note).add(subject);
    }

    void warn(Warning warning, String subject) {
        Map<String, Set<String>> messages = warnings.get(warning.code());
        if (messages == null) {
            messages = new LinkedHashMap<>();
            warnings.put(warning.code(), messages);
        }
        subjects(messages, warning.message()).add(subject);
    }

    List<Document.Block> warnings() {
        List<Document.Block> blocks = new ArrayList<>();
        for (Map.Entry<Warning.Code, Map<String, Set<String>>> kind : warnings.entrySet()) {
            for (Map.Entry<String, Set<String>> message : kind.getValue().entrySet()) {
                blocks.add(new Document.Notice(
                        "warning",
                        Phrases.some(message.getValue(), ", ") + ": " + message.getKey() + " [" + kind.getKey() + "]"));
            }
        }
        return blocks;
    }

    List<Document.Block> notes() {
        List<Document.Block> blocks = new ArrayList<>();
        for (Map.Entry<String, Set<String>> note : notes.entrySet()) {
            blocks.add(new Document.Paragraph("note: " + Phrases.some(note.getValue(), ", ") + ": " + note.getKey()));
        }
        return blocks;
    }

    /** Groups often warn of the same thing with other figures; one wording stands for them all. */
    private static Warning firstOfItsKind(Answer answer, Warning warning) {
        for (Group group : answer.groups()) {
            for (Warning other : group.answer().warnings()) {
                if (other.code() == warning.code()) {
                    return other;
                }
            }
        }
        return warning;
    }

    private static Set<String> subjects(Map<String, Set<String>> byText, String text) {
        Set<String> subjects = byText.get(text);
        if (subjects == null) {
            subjects = new LinkedHashSet<>();
            byText.put(text, subjects);
        }
        return subjects;
    }
}
