/** Arithmetic on big numbers and on intervals, which several engines share. */
package kachime.arithmetic;
