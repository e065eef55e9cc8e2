package kachime.best;

/** What a play that never ends means for the goal. */
enum Forever {
    /** A yes/no goal is false. */
    WORTHLESS,
    /** A lone side whose goal is a number must end the play. */
    FORBIDDEN,
    /** Between two sides a number has no value then, so the value must not depend on who has to end the play. */
    UNDEFINED
}
