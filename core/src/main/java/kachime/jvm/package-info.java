/**
 * Compiles steps to JVM bytecode. There is one compiler of expressions and statements, and two drivers: {@link
 * kachime.jvm.CompiledTrials} plays a whole trial, and {@link kachime.jvm.Explorer} goes from a state to its successors.
 * Generated classes are hidden, so they are unloaded with their last instance.
 */
package kachime.jvm;
