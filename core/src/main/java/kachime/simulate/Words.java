package kachime.simulate;

/** Numbers as messages write them. */
final class Words {
    private Words() {}

    /** Returns a count with commas between its thousands. */
    static String count(long count) {
        StringBuilder text = new StringBuilder(Long.toString(count));
        for (int at = text.length() - 3; at > 0; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    static String trials(long count) {
        return count(count) + (count == 1 ? " trial" : " trials");
    }

    /** Returns the options of {@code trace} that show a trial. */
    static String replay(long seed, long trial) {
        return "--seed " + seed + " --trial " + trial;
    }
}
