/** @import { State } from "../../../../../types/page.js" */

import { keep, recall } from "./stored.js";

/**
 * The state of a game that has just been opened.
 * @param {string} name
 * @param {string} game
 * @returns {State}
 */
export function freshState(name, game) {
  return {
    name,
    game,
    tables: {},
    set: {},
    sweep: {},
    play: {},
    method: "auto",
    trials: "",
    seed: newSeed(),
    distribution: false,
    view: "answers",
    chart: "auto",
    trial: "1",
    where: "",
    events: "",
    at: "",
    grid_x: "",
    grid_y: "",
    mistakes: false,
    rule: false,
    report: "",
    over: "",
  };
}

export function newSeed() {
  return String(1 + Math.floor(Math.random() * 999_999));
}

/**
 * Reads a state from JSON that anyone may have written. A missing field takes its default, and an unknown one is
 * ignored.
 * @param {string} json
 * @returns {State}
 */
export function readState(json) {
  /** @type {Record<string, unknown>} */
  const given = JSON.parse(json);
  if (typeof given.game !== "string") {
    throw new TypeError("no game");
  }
  const state = freshState("playground.game", "");
  for (const [key, usual] of Object.entries(state)) {
    const value = given[key] ?? usual;
    const texts = typeof value !== "object" || Object.values(value).every((each) => typeof each === "string");
    if (typeof value !== typeof usual || !texts) {
      throw new TypeError(`a wrong ${key}`);
    }
    Object.assign(state, { [key]: value });
  }
  return state;
}

/**
 * The `draft` is what the page showed last. The `edited` one is the last whose rules were typed in, which opening an
 * example or a link does not replace.
 * @param {"draft" | "edited"} which
 * @returns {State | null}
 */
export function loadDraft(which) {
  try {
    return readState(recall(which) ?? "");
  } catch {
    return null;
  }
}

/**
 * @param {"draft" | "edited"} which
 * @param {State} state
 */
export function saveDraft(which, state) {
  // Large tables may not fit, and the rules matter more.
  return keep(which, JSON.stringify(state)) || keep(which, JSON.stringify({ ...state, tables: {} }));
}

/**
 * A name's own entry; a game may call a param `constructor`.
 * @param {Record<string, string>} entries
 * @param {string} name
 */
export function entry(entries, name) {
  return Object.hasOwn(entries, name) ? entries[name] : undefined;
}

/**
 * @param {Record<string, string>} entries
 * @param {(name: string) => boolean} wanted
 */
export function only(entries, wanted) {
  return Object.fromEntries(Object.entries(entries).filter(([name]) => wanted(name)));
}
