/**
 * From the checked tree to a plan that can be compiled: functions inlined, events and choices as steps of their own,
 * and all that the question does not need left out. {@link kachime.flow.Planner} lists the passes in their order.
 */
package kachime.flow;
