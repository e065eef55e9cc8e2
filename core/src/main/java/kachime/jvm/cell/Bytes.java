package kachime.jvm.cell;

import java.math.BigInteger;
import java.util.Arrays;

/** Words as bytes of variable length: written at the end, and read from a position. */
public final class Bytes {
    private static final int LONGEST_WORD = 10;

    private byte[] data = new byte[32];
    private int at;

    public byte[] data() {
        return data;
    }

    /** Returns how many bytes have been written, or where the next is read. */
    public int at() {
        return at;
    }

    public void rewind() {
        at = 0;
    }

    /** Turns to reading someone else's bytes. */
    public void view(byte[] bytes, int from) {
        data = bytes;
        at = from;
    }

    /** Starts anew with another's bytes, from where that is being read up to an end. */
    public void copy(Bytes other, int end) {
        at = end - other.at;
        if (at > data.length) {
            data = new byte[2 * at];
        }
        System.arraycopy(other.data, other.at, data, 0, at);
    }

    public void put(long word) {
        if (at + LONGEST_WORD > data.length) {
            data = Arrays.copyOf(data, 2 * data.length);
        }
        long left = word << 1 ^ word >> 63;
        while (left >>> 7 != 0) {
            data[at++] = (byte) (left | 0x80);
            left >>>= 7;
        }
        data[at++] = (byte) left;
    }

    public long get() {
        long folded = 0;
        int shift = 0;
        byte next;
        do {
            next = data[at++];
            folded |= (long) (next & 0x7f) << shift;
            shift += 7;
        } while (next < 0);
        return folded >>> 1 ^ -(folded & 1);
    }

    void putBig(BigInteger number) {
        byte[] digits = number.toByteArray();
        put(digits.length);
        if (at + digits.length > data.length) {
            data = Arrays.copyOf(data, 2 * (at + digits.length));
        }
        System.arraycopy(digits, 0, data, at, digits.length);
        at += digits.length;
    }

    BigInteger getBig() {
        int length = (int) get();
        at += length;
        return new BigInteger(data, at - length, length);
    }
}
