package kachime.text;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import kachime.answer.KachimeException;
import kachime.answer.Place;
import org.jspecify.annotations.Nullable;

/** Turns the bytes of a game or a table into text, in whichever encoding an editor or a spreadsheet saved it. */
public final class Encodings {
    private Encodings() {}

    /**
     * Decodes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark; or else Shift_JIS, EUC-JP or Windows-1252.
     *
     * @param name stands for the file in errors
     */
    public static String decode(String name, byte[] bytes) {
        return decode(name, bytes, "");
    }

    /** Decodes a file that should hold a certain word, which tells the older encodings apart better than any guess. */
    static String decode(String name, byte[] bytes, String word) {
        Charset unicode = unicodeForm(bytes);
        String text = strictly(bytes, unicode == null ? StandardCharsets.UTF_8 : unicode);
        if (text == null && unicode == null) {
            text = holding(bytes, word);
            text = text != null || mostlyUtf8(bytes) ? text : legacy(bytes);
        }
        if (text == null) {
            throw damaged(name, new String(bytes, unicode == null ? StandardCharsets.UTF_8 : unicode));
        }
        if (text.indexOf('\0') >= 0) {
            throw notText(name, text);
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** The encoding that a byte-order mark declares, or that the zero bytes of ASCII in UTF-16 give away; or null. */
    private static @Nullable Charset unicodeForm(byte[] bytes) {
        if (startsWith(bytes, 0xEF, 0xBB, 0xBF)) {
            return StandardCharsets.UTF_8;
        }
        if (startsWith(bytes, 0xFF, 0xFE, 0, 0) || startsWith(bytes, 0, 0, 0xFE, 0xFF)) {
            return Charset.forName("UTF-32");
        }
        if (startsWith(bytes, 0xFF, 0xFE) || startsWith(bytes, 0xFE, 0xFF)) {
            return StandardCharsets.UTF_16;
        }
        // Counts ASCII characters under each byte order. A full-width space has a zero byte too, beside a '0'.
        int little = 0;
        int big = 0;
        for (int i = 0; i + 1 < bytes.length; i += 2) {
            little += bytes[i + 1] == 0 && bytes[i] > 0 && bytes[i] != '0' ? 1 : 0;
            big += bytes[i] == 0 && bytes[i + 1] > 0 && bytes[i + 1] != '0' ? 1 : 0;
        }
        if (bytes.length % 2 != 0
                || Math.max(little, big) < 3
                || 100L * Math.max(little, big) <= bytes.length
                || 2L * Math.min(little, big) > Math.max(little, big)) {
            return null;
        }
        return little > big ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
    }

    private static boolean startsWith(byte[] bytes, int... mark) {
        for (int i = 0; i < mark.length; i++) {
            if (i >= bytes.length || bytes[i] != (byte) mark[i]) {
                return false;
            }
        }
        return true;
    }

    /** Whether bytes that are not valid UTF-8 are UTF-8 with some damage, and so in no other encoding. */
    private static boolean mostlyUtf8(byte[] bytes) {
        int good = 0;
        int bad = 0;
        String text = new String(bytes, StandardCharsets.UTF_8);
        for (int i = 0; i < text.length(); i++) {
            bad += text.charAt(i) == '\uFFFD' ? 1 : 0;
            good += text.charAt(i) >= 0x80 && text.charAt(i) != '\uFFFD' ? 1 : 0;
        }
        return good > 2 * bad;
    }

    /** The first reading in an older encoding that holds the word, unless that is ASCII and so tells nothing. */
    private static @Nullable String holding(byte[] bytes, String word) {
        String wanted = Folding.name(word).toLowerCase(Locale.ROOT);
        if (StandardCharsets.US_ASCII.newEncoder().canEncode(wanted)) {
            return null;
        }
        for (String encoding : List.of(
                "windows-31j",
                "EUC-JP",
                "windows-1252",
                "windows-1250",
                "windows-1251",
                "GBK",
                "x-windows-949",
                "Big5")) {
            String text = strictly(bytes, encoding);
            if (text != null && Folding.name(text).toLowerCase(Locale.ROOT).contains(wanted)) {
                return text;
            }
        }
        return null;
    }

    /** The reading in an older encoding that looks most like writing. */
    private static @Nullable String legacy(byte[] bytes) {
        String best = null;
        long fewest = Long.MAX_VALUE;
        for (String encoding : List.of("windows-31j", "EUC-JP", "windows-1252")) {
            String text = strictly(bytes, encoding);
            long oddities = text == null ? Long.MAX_VALUE : oddities(text);
            if (oddities < fewest) {
                fewest = oddities;
                best = text;
            }
        }
        return best;
    }

    /** Counts what a wrong encoding leaves: half-width kana, rare kanji beside Latin letters, and runs of accents. */
    private static long oddities(String text) {
        long oddities = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            char before = i > 0 ? text.charAt(i - 1) : ' ';
            char after = i + 1 < text.length() ? text.charAt(i + 1) : ' ';
            if (c < 0x80) {
                continue;
            }
            boolean japanese = c >= 0x3000;
            if (Character.getType(c) == Character.PRIVATE_USE || Character.isISOControl(c)) {
                oddities += 4;
            } else if (c >= '｡' && c <= 'ﾟ') {
                oddities += 2;
            } else if (japanese && Character.isIdeographic(c) && before < 0x80 && after < 0x80) {
                oddities += Character.isLetter(before) || Character.isLetter(after) ? 2 : 1;
            } else if (!japanese && before >= 0x80 && before < 0x3000) {
                oddities += 3;
            } else if (c == 'ƒ' || c == '‚') {
                oddities += 2;
            }
        }
        return oddities;
    }

    private static @Nullable String strictly(byte[] bytes, String encoding) {
        return Charset.isSupported(encoding) ? strictly(bytes, Charset.forName(encoding)) : null;
    }

    private static @Nullable String strictly(byte[] bytes, Charset charset) {
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notThisEncoding) {
            return null;
        }
    }

    private static KachimeException damaged(String name, String text) {
        if (text.indexOf('\0') >= 0) {
            return notText(name, text);
        }
        return KachimeException.fault(
                place(name, text, Math.max(0, text.indexOf('\uFFFD'))),
                "this is not UTF-8, UTF-16, Shift_JIS or another encoding that can be read",
                "Open the file in an editor, type this place again, and save it as UTF-8.");
    }

    private static KachimeException notText(String name, String text) {
        int at = text.indexOf('\0');
        boolean workbook = text.startsWith("PK") || text.startsWith("\uFFFD\uFFFD\u0011");
        if (!workbook && text.substring(0, at).lines().count() > 1 && text.indexOf('\uFFFD') < 0) {
            return KachimeException.fault(
                    place(name, text.replace('\0', ' '), at),
                    "here is the invisible character NUL, which no text file holds",
                    "Remove it in an editor, or type the line again.");
        }
        return KachimeException.fault(
                new Place(name, 1, 1, ""),
                "this is not a text file",
                workbook
                        ? "It looks like a workbook or a document. Export it as CSV or as plain text."
                        : "Save it as plain text, in UTF-8.");
    }

    private static Place place(String name, String text, int at) {
        int start = Math.max(text.lastIndexOf('\n', at), text.lastIndexOf('\r', at)) + 1;
        int line = 1 + (int) text.substring(0, start).lines().count();
        String shown = text.substring(start).lines().findFirst().orElse("");
        return new Place(name, line, text.codePointCount(start, at) + 1, shown);
    }
}
