/**
 * Answers as pictures. The {@code Plots} classes decide what to show, as {@link kachime.render.chart.Plot} records, and
 * the painters lay those out on a canvas. Nothing in the layout asks a font for its size, so one answer gives one SVG
 * on every machine.
 */
package kachime.render.chart;
