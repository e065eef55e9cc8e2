package kachime.project;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the examples in a page of Markdown. CONTRIBUTING.md describes how they are written. */
final class Page {
    private static final Pattern FENCE = Pattern.compile("( *)(```+) *(.*)");
    private static final Pattern TABLE = Pattern.compile("<!-- ((?:\\./)?kachime .*) -->");
    private static final Pattern IMAGE = Pattern.compile("(?:]\\(|src=\")([^)\" ]+\\.svg)");
    private static final Pattern LINK = Pattern.compile("]\\((?![a-z]+:)([^)# ]+)");

    final List<Example> examples = new ArrayList<>();

    /** The paths of the charts that the page shows, and of all that it links to, from its own folder. */
    final List<String> charts = new ArrayList<>();

    final List<String> links = new ArrayList<>();

    private final List<String> lines;

    /** A block or a command, at a line that counts from 1. */
    sealed interface Example {
        int line();
    }

    /** A fenced block other than a console's, with the words after its fence. */
    record Listing(int line, List<String> tags, String text) implements Example {}

    /** A command, whose output is shown in the lines from {@code from} up to {@code to}, which count from 0. */
    record Command(int line, String text, int from, int to, String indent, boolean table) implements Example {}

    Page(List<String> lines) {
        this.lines = lines;
        int at = 0;
        while (at < lines.size()) {
            at = read(at) + 1;
        }
    }

    /** Whether output is as shown, spacing aside. {@code ...} stands for any text, and on its own for any lines. */
    static boolean shows(List<String> shown, String output) {
        List<String> wanted = tidy(shown);
        List<String> printed = tidy(output.lines().toList());
        boolean[] reached = new boolean[printed.size() + 1];
        reached[0] = true;
        for (String line : wanted) {
            boolean[] next = new boolean[reached.length];
            Pattern pattern = Pattern.compile(String.join(
                    ".*",
                    Arrays.stream(line.split("\\.\\.\\.", -1))
                            .map(Pattern::quote)
                            .toList()));
            for (int i = 0; i < next.length; i++) {
                next[i] = line.equals("...")
                        ? reached[i] || (i > 0 && next[i - 1])
                        : i > 0
                                && reached[i - 1]
                                && pattern.matcher(printed.get(i - 1)).matches();
            }
            reached = next;
        }
        return reached[printed.size()];
    }

    private static List<String> tidy(List<String> lines) {
        return lines.stream()
                .map(line -> line.strip().replaceAll(" +", " "))
                .filter(line -> !line.isEmpty())
                .toList();
    }

    /** Reads what starts at a line, and returns its last line. */
    private int read(int at) {
        String line = lines.get(at);
        Matcher fence = FENCE.matcher(line);
        Matcher table = TABLE.matcher(line);
        if (table.matches()) {
            int end = find("<!-- end -->", at);
            examples.add(new Command(at + 1, table.group(1), at + 1, end, "", true));
            return end;
        }
        if (!fence.matches()) {
            String prose = line.replaceAll("`[^`]*`", "");
            IMAGE.matcher(prose).results().forEach(found -> charts.add(found.group(1)));
            LINK.matcher(prose).results().forEach(found -> links.add(found.group(1)));
            return at;
        }
        int end = find(fence.group(2), at);
        if (fence.group(3).equals("console")) {
            readConsole(at + 1, end, fence.group(1));
        } else {
            String text = String.join("\n", lines.subList(at + 1, end));
            examples.add(new Listing(
                    at + 1,
                    List.of(fence.group(3).split(" +")),
                    text.indent(-fence.group(1).length())));
        }
        return end;
    }

    private void readConsole(int start, int end, String indent) {
        int at = start;
        while (at < end) {
            int line = at + 1;
            String command = lines.get(at++).strip();
            while (command.endsWith("\\")) {
                command = command.substring(0, command.length() - 1)
                        + lines.get(at++).strip();
            }
            int from = at;
            while (at < end && !lines.get(at).startsWith(indent + "$ ")) {
                at++;
            }
            examples.add(new Command(line, command.replaceFirst("^\\$ ", ""), from, at, indent, false));
        }
    }

    private int find(String closer, int opened) {
        for (int at = opened + 1; at < lines.size(); at++) {
            if (lines.get(at).strip().equals(closer)) {
                return at;
            }
        }
        throw new AssertionError("what line " + (opened + 1) + " opens has no " + closer);
    }
}
