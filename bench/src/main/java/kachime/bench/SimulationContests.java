package kachime.bench;

import static java.lang.Double.NaN;

import java.util.List;

/** The contests of simulation. Speeds are on each side's own clock, which for Kachime includes compiling the game. */
record SimulationContests(Commands commands) {
    /** How far a simulated mean may lie from the truth: many standard errors, yet enough to show a wrong game. */
    private static final double ROUGHLY = 0.03;

    List<Contest> all() {
        return List.of(
                againstCpp("winners", "winners", "winners", 3_000_000, "rounds", 227, 0.8),
                againstCpp("dragonlord", "dragonlord --play hero=usual", "dragonlord", 10_000_000, "won", 0.5679, 0.8),
                againstCpp("table", "old-maid-table", "table", 300_000, "draws", 667.1, 0.5),
                fallBack("winners"),
                fallBack("old-maid-table"),
                eachTrial(),
                cliff("skirmish", 600_000),
                cliff("deck", 1_500_000),
                cliff("fractions", 200_000),
                cliff("reals", 400_000),
                cliff("board", 200_000));
    }

    private Contest againstCpp(
            String name, String game, String baseline, long trials, String report, double truth, double target) {
        String arguments = game + " --trials " + trials + " --seed 1 --threads ";
        Side one = commands.answer("one thread", arguments + 1, report, truth, ROUGHLY)
                .onItsOwnClock();
        Side two = commands.answer("two threads", arguments + 2, report, truth, ROUGHLY)
                .onItsOwnClock();
        Side cpp = commands.baseline("simulators", baseline + " " + trials)
                .answering("\"mean\":", truth, ROUGHLY)
                .onItsOwnClock();
        Side twoCopies = commands.twice("two copies of the C++", cpp).onItsOwnClock();
        return new Contest(
                "simulate-" + name,
                Ratio.speed(one, cpp, target),
                Ratio.speed(two, one, 1.8),
                Ratio.speed(twoCopies, cpp, NaN).times(2));
    }

    /** What {@code auto} spends on the methods that it abandons. */
    private Contest fallBack(String game) {
        Side auto = commands.kachime("auto", "run " + game + " --seed 1");
        Side simulate = commands.kachime("--method simulate", "run " + game + " --seed 1 --method simulate");
        return new Contest("auto-" + game, Ratio.time(auto, simulate, 4));
    }

    private Contest eachTrial() {
        String arguments = "run dragonlord-attacks --seed 1 --each-trial @bench/target/scratch/trials.csv --trials ";
        Side many = commands.kachime("10^7 rows", arguments + "1e7");
        Side few = commands.kachime("10^5 rows", arguments + "1e5");
        return new Contest("each-trial", Ratio.memory(many.once(), few, 1));
    }

    /**
     * A game with no peer. Its speed over that of the JVM's interpreter shows that it is compiled. With a collector that
     * never collects, all that it allocates stays in memory, so memory that grows with the trials shows allocation.
     */
    private Contest cliff(String game, long trials) {
        String arguments = "run @bench/games/" + game + ".game --seed 1 --threads 1 --format json --trials ";
        Side whole = commands.kachime(trials + " trials", arguments + trials);
        Side part = commands.kachime("", arguments + trials / 50);
        String noCollector = "-XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC -Xmx4g";
        Side interpreted = commands.withJavaOptions("a 50th of them, -Xint", part, "-Xint")
                .onItsOwnClock()
                .once();
        Side keptWhole = commands.withJavaOptions("the same, never collected", whole, noCollector)
                .once();
        Side keptPart = commands.withJavaOptions("a 50th of them, never collected", part, noCollector)
                .once();
        return new Contest(
                "cliff-" + game,
                Ratio.speed(whole.onItsOwnClock(), interpreted, NaN).times(50),
                Ratio.memory(keptWhole, keptPart, NaN));
    }

    /** A job of about a minute. The driver's own clock starts once Spark is up. */
    Contest spark(String submit) {
        String run = "run winners --trials 35000000 --seed 1 --threads 2 --format json";
        Side cluster = Side.of(
                "Spark, local[2]", commands.line(submit, "--master local[2] @spark/target/kachime-spark.jar " + run));
        Side local = commands.kachime("two threads", run);
        return new Contest(
                "spark",
                Ratio.speed(
                        cluster.onItsOwnClock().once(), local.onItsOwnClock().once(), 0.8));
    }
}
