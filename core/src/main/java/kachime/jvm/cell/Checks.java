package kachime.jvm.cell;

/** The tests of generated code. They are apart from {@link Trouble}, as HotSpot inlines no method of an exception. */
public final class Checks {
    private Checks() {}

    /** Throws a {@link Trouble} unless something holds. */
    public static void require(boolean holds) {
        if (!holds) {
            throw new Trouble();
        }
    }
}
