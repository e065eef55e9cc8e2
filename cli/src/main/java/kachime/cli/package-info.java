/** The command line: it reads a call, asks a {@link kachime.Game}, and writes what comes back. */
package kachime.cli;
