/**
 * Answers as text. {@link kachime.render.Document} lays an answer out once, for people; plain text, Markdown and LaTeX
 * only spell its blocks. JSON and CSV are for programs, and keep every digit.
 */
package kachime.render;
