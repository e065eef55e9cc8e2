package kachime.render.chart;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kachime.answer.Answer;
import kachime.answer.Group;
import kachime.answer.Outcome;
import kachime.answer.Run;

/** The answers to one report: one for most, and one for each element of a list report. */
record Family(String name, List<Answer> answers) {
    static Map<String, Family> of(Run run) {
        Map<String, Family> families = new LinkedHashMap<>();
        for (Answer answer : run.reports()) {
            int dot = answer.name().lastIndexOf('.');
            String name = dot < 0 ? answer.name() : answer.name().substring(0, dot);
            families.computeIfAbsent(name, key -> new Family(key, new ArrayList<>()))
                    .answers
                    .add(answer);
        }
        return families;
    }

    Answer first() {
        return answers.get(0);
    }

    boolean isList() {
        return !first().name().equals(name);
    }

    boolean isGrouped() {
        return !first().groups().isEmpty();
    }

    /** Whether it is a probability and no more, which can share a panel with others. */
    boolean isLoneChance() {
        return first().kind() == Answer.Kind.PROBABILITY && !isList() && !isGrouped();
    }

    /** Starts a comparison by some swept params, and then by the report's own keys. */
    Comparison comparison(List<String> swept, boolean grouped, Language language) {
        List<String> keys = new ArrayList<>(swept);
        Answer sample = first().toBuilder().name(name).build();
        String title = Captions.title(sample);
        if (isList()) {
            keys.add(language.say("index", "添字"));
        }
        if (grouped && isGrouped()) {
            int parts = first().groups().get(0).parts().size();
            for (int i = 0; i < parts; i++) {
                keys.add(
                        first().by().size() == parts
                                ? first().by().get(i)
                                : String.join(", ", first().by()) + "[" + i + "]");
            }
            title += " by " + String.join(", ", first().by());
        }
        if (first().kind() == Answer.Kind.CATEGORY) {
            keys.add("");
        }
        return new Comparison(title, sample, keys, language);
    }

    /** Adds the values at one point of a sweep. */
    void addTo(Comparison comparison, List<String> point, boolean grouped) {
        for (Answer answer : answers) {
            List<String> keys = isList() ? with(point, List.of(answer.name().substring(name.length() + 1))) : point;
            if (grouped) {
                for (Group group : answer.groups()) {
                    add(comparison, with(keys, group.parts()), group.answer(), answer);
                }
            } else {
                add(comparison, keys, answer, answer);
            }
        }
    }

    private static void add(Comparison comparison, List<String> keys, Answer part, Answer whole) {
        if (whole.kind() == Answer.Kind.CATEGORY) {
            for (Outcome outcome : part.distribution()) {
                comparison.add(with(keys, List.of(outcome.label())), outcome.probability(), whole);
            }
        } else {
            comparison.add(keys, part.estimate(), whole);
        }
    }

    static List<String> with(List<String> keys, List<String> more) {
        List<String> all = new ArrayList<>(keys);
        all.addAll(more);
        return all;
    }
}
