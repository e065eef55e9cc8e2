/** The limits, and what one question may spend. */
package kachime.base;
