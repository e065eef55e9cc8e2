package kachime.formula;

import kachime.answer.Formula;
import kachime.answer.KachimeException;
import kachime.answer.Outline;
import kachime.base.Work;
import kachime.tree.Report;
import kachime.value.Type;

/** Looks for a closed form: a proved one if it can, and else a conjecture. */
public final class Formulas {
    private Formulas() {}

    public static Formula find(Subject subject, Work work) {
        requireNumbers(subject);
        var samples = new Samples(subject, work);
        try {
            return new Proof(subject, samples, work).formula();
        } catch (NoProof reason) {
            return new Conjecture(samples, work).formula(subject.report(), String.valueOf(reason.getMessage()));
        }
    }

    private static void requireNumbers(Subject subject) {
        Outline.Param param = subject.param();
        boolean number = param.kind() == Outline.Param.Kind.WHOLE || param.kind() == Outline.Param.Kind.NUMBER;
        if (!number || !param.choices().isEmpty()) {
            throw KachimeException.wrongCall(
                    null,
                    "a formula is over a range of exact numbers, and " + param.name() + " is not one",
                    "Name another param, or tabulate this one with run and a sweep.");
        }
        String name = subject.report();
        for (Report report : subject.program().reports()) {
            Type type = report.value().type();
            if (name.equals(report.name()) && type instanceof Type.ListOf) {
                throw KachimeException.wrongCall(
                        null, name + " is a list", "Name one element, as in --report " + name + ".0");
            }
            if (name.startsWith(report.name() + ".")
                    && type instanceof Type.ListOf list
                    && name.matches("[^.]+\\.\\d{1,9}")) {
                type = list.element();
            } else if (name.startsWith(report.name() + ".")) {
                throw KachimeException.wrongCall(
                        null, "there is no report " + name, "Did you mean " + report.name() + "?");
            } else if (!name.equals(report.name())) {
                continue;
            }
            if (type instanceof Type.EnumOf) {
                throw KachimeException.wrongCall(
                        null, name + " has no mean", "Add a report that compares it with one member.");
            }
        }
    }
}
