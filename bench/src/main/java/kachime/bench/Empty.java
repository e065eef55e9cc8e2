package kachime.bench;

/** The empty Java program, against which start-up is timed. */
public final class Empty {
    private Empty() {}

    public static void main(String[] arguments) {}
}
