/**
 * Kachime's Java API: load a {@link kachime.Game}, ask it a {@link kachime.Question}, and read what comes back in
 * {@code kachime.answer}. These two packages are the whole public surface; any other may change without notice.
 */
package kachime;
