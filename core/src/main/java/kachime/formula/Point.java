package kachime.formula;

import kachime.answer.Fraction;

/** A value of the param, and the exact answer there. */
record Point(Fraction at, Fraction value) {
    boolean liesOn(ClosedForm form) {
        return value.equals(form.at(at));
    }
}
