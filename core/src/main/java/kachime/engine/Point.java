package kachime.engine;

import java.util.Map;

/**
 * A question to a game at one setting of its params.
 *
 * @param request its seed has been drawn; its own settings no longer count
 */
record Point(Loaded game, Map<String, String> settings, Request request) {}
