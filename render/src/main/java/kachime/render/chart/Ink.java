package kachime.render.chart;

import java.util.HexFormat;
import java.util.List;

/**
 * A colour.
 *
 * @param role a class name by which a page's style sheet may change the colour, as for a dark theme; or empty
 */
record Ink(int rgb, double opacity, String role) {
    static final Ink PAPER = new Ink(0xffffff, 1, "paper");
    static final Ink TEXT = new Ink(0x1f2933, 1, "ink");
    static final Ink MUTED = new Ink(0x5b6673, 1, "muted");
    static final Ink RULE = new Ink(0xe1e5ea, 1, "rule");

    /** From Okabe and Ito's palette for colour-blind readers. Its yellow is too pale on white, and is left out. */
    static final List<Ink> SERIES = List.of(
            new Ink(0x0072b2, 1, "first"),
            new Ink(0xe69f00, 1, ""),
            new Ink(0x009e73, 1, ""),
            new Ink(0xcc79a7, 1, ""),
            new Ink(0x56b4e9, 1, ""),
            new Ink(0xd55e00, 1, ""),
            new Ink(0x999999, 1, ""),
            TEXT);

    /** Viridis, by Smith and van der Walt: it grows lighter evenly, whichever colours a reader sees. */
    private static final int[] VIRIDIS = {
        0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725
    };

    /** The colour of one of {@code count} series. Too many to tell apart take an ordered ramp. */
    static Ink series(int index, int count) {
        return count <= SERIES.size() ? SERIES.get(index) : ramp(0.9 * index / (count - 1));
    }

    /** The colour for a share from 0 to 1. */
    static Ink ramp(double share) {
        double place = Math.max(0, Math.min(1, share)) * (VIRIDIS.length - 1);
        int below = Math.min((int) place, VIRIDIS.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = (VIRIDIS[below] >> shift) & 0xff;
            int to = (VIRIDIS[below + 1] >> shift) & 0xff;
            rgb |= (int) Math.round(from + (to - from) * (place - below)) << shift;
        }
        return new Ink(rgb, 1, "");
    }

    /** The colour as CSS and SVG write it. */
    String hex() {
        return "#" + HexFormat.of().toHexDigits(rgb).substring(2);
    }

    Ink faded(double share) {
        return new Ink(rgb, share, role);
    }

    /** Black or white, whichever can be read on this colour. */
    Ink contrast() {
        int brightness = (rgb >> 16) * 3 + ((rgb >> 8) & 0xff) * 6 + (rgb & 0xff);
        return new Ink(brightness > 1250 ? 0 : 0xffffff, 1, "");
    }
}
