package kachime.solve.linear;

import java.util.Arrays;
import kachime.answer.Fraction;

/** The schoolbook's elimination in fractions: what the fast solvers are held against. */
public final class DenseSolver {
    private DenseSolver() {}

    public static Fraction[] zeros(int size) {
        Fraction[] zeros = new Fraction[size];
        Arrays.fill(zeros, Fraction.ZERO);
        return zeros;
    }

    /** Solves x = b + Px. */
    public static Fraction[] values(Fraction[][] p, Fraction[] b) {
        int size = b.length;
        Fraction[][] rows = new Fraction[size][size + 1];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                rows[i][j] = (i == j ? Fraction.ONE : Fraction.ZERO).subtract(p[i][j]);
            }
            rows[i][size] = b[i];
        }
        for (int k = 0; k < size; k++) {
            for (int i = 0; i < size; i++) {
                if (i != k && rows[i][k].signum() != 0) {
                    Fraction factor = rows[i][k].divide(rows[k][k]);
                    for (int j = k; j <= size; j++) {
                        if (rows[k][j].signum() != 0) {
                            rows[i][j] = rows[i][j].subtract(factor.multiply(rows[k][j]));
                        }
                    }
                }
            }
        }
        Fraction[] x = new Fraction[size];
        for (int i = 0; i < size; i++) {
            x[i] = rows[i][size].divide(rows[i][i]);
        }
        return x;
    }
}
