/**
 * Names, types and constants: from syntax to the checked tree, for one setting of the params. {@link kachime.check.Rulebook}
 * is the way in.
 */
package kachime.check;
