package kachime.spark;

import java.util.ArrayList;
import java.util.List;
import kachime.Control;
import kachime.cli.Main;
import org.jspecify.annotations.Nullable;

/** What {@code spark-submit} starts: the usual command line, with its trials and sweep points on the cluster. */
public final class Submit {
    private static final String EACH_TRIAL = "--each-trial";
    private static final int WRONG_CALL = 2;

    /** The arguments that the command line gets. */
    final List<String> words = new ArrayList<>();

    /** Where Spark is to write each trial's row. */
    @Nullable
    String folder;

    /** Takes {@code --each-trial FOLDER} out. Where that is misused, the command line is left to say so. */
    Submit(List<String> args) {
        boolean answers = !args.isEmpty() && List.of("run", "eval").contains(args.get(0));
        for (int i = 0; i < args.size(); i++) {
            String word = args.get(i);
            answers &= !word.equals("--");
            if (answers && word.equals(EACH_TRIAL) && i + 1 < args.size() && isFolder(args.get(i + 1))) {
                folder = args.get(++i);
            } else if (answers
                    && word.startsWith(EACH_TRIAL + "=")
                    && isFolder(word.substring(EACH_TRIAL.length() + 1))) {
                folder = word.substring(EACH_TRIAL.length() + 1);
            } else {
                words.add(word);
            }
        }
    }

    private static boolean isFolder(String word) {
        return !word.isEmpty() && !word.equals("-") && !word.startsWith("--");
    }

    /** Runs a command, and ends the process with its status unless that is 0. */
    public static void main(String[] args) {
        if (args.length > 0 && args[0].equals("serve")) {
            System.err.println("kachime: error: the playground does not run on Spark\n  Start it with: kachime serve");
            System.exit(WRONG_CALL);
        }
        Submit submit = new Submit(List.of(args));
        Control control = new Control();
        int status;
        try (Session session = new Session()) {
            control.runOn(new SparkWorkers(session, submit.folder, control));
            status = Main.runAsProcess(submit.words.toArray(String[]::new), control);
        }
        // A cluster manager takes any call of exit for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }
}
