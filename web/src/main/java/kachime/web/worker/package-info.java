/** The process in which the playground's games run, one at a time. */
package kachime.web.worker;
