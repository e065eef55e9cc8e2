package kachime.formula;

/** Says why a symbolic solve is not possible. The message ends the sentence "It is not proved, because ...". */
final class NoProof extends RuntimeException {
    NoProof(String reason) {
        super(reason, null, false, false);
    }

    static NoProof notOnlyInProbabilities(String param) {
        return new NoProof("the game uses " + param + " for more than arithmetic that leads to a probability");
    }
}
