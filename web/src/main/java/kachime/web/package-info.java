/**
 * The playground's server. It runs no game itself: it passes each request to a {@code kachime.web.worker} process,
 * whose memory is bounded and which can be killed.
 */
package kachime.web;
