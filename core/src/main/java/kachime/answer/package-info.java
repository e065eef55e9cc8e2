/**
 * What comes back from a {@code kachime.Game}: immutable values that are safe to share between threads.
 *
 * <p>Later versions may add fields, and members to the enums. Accessors, builders and constructors stay, so read a
 * record through its accessors and not with a record pattern.
 */
package kachime.answer;
