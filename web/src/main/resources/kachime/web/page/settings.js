/** The controls under the editor: params, players, and how to answer. */

/** @import { Page } from "../../../../../types/page.js" */
/** @import { Param } from "../../../../../types/replies.js" */

import { button, field, fill, h, menu, textBox, toggle } from "./dom.js";
import { numberIn, readable, stops, suggestedSweep } from "./ranges.js";
import { entry, newSeed, only } from "./state.js";
import { say } from "./words.js";

/** Milliseconds to wait for the next key, and for the next move of a slider. */
export const TYPING = 350;
const SLIDING = 80;

/**
 * @param {Page} page
 * @param {Param} param
 */
export function paramRow(page, param) {
  const row = h("div", "param");
  const { name } = param;
  const id = `param-${name}`;
  const value = () => entry(page.state.set, name) ?? readable(param.value);
  const draw = () => {
    const sweep = entry(page.state.sweep, name);
    const flip = toggle(`sweep-${name}`, sweep !== undefined, (on) => {
      const others = only(page.state.sweep, (each) => each !== name);
      page.change({ sweep: on ? { ...others, [name]: suggestedSweep(param, value()) } : others });
      draw();
    });
    flip.ariaLabel = say(`sweep ${name}`, `${name} をスイープ`);
    fill(row, [
      h("label", { htmlFor: id, title: name }, name),
      h(
        "span",
        "value",
        ...(sweep === undefined ? valueControls(page, param, value()) : [sweepBox(page, name, sweep)]),
      ),
      param.kind === "other" ? h("span", "") : field(say("sweep", "スイープ"), flip),
      param.comment && h("span", { className: "note", title: param.comment }, param.comment),
    ]);
  };
  draw();
  return row;
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} sweep
 */
function sweepBox(page, name, sweep) {
  /** @param {string} text */
  const onType = (text) => page.change({ sweep: { ...page.state.sweep, [name]: text } }, TYPING);
  return textBox(`param-${name}`, sweep, onType, { placeholder: "1..20   0.4..0.6:0.05   1,5,9" });
}

/**
 * @param {Page} page
 * @param {Param} param
 * @param {string} value
 * @returns {HTMLElement[]}
 */
function valueControls(page, param, value) {
  const id = `param-${param.name}`;
  /**
   * @param {string} text
   * @param {number} [delay]
   */
  const set = (text, delay) => {
    const others = only(page.state.set, (name) => name !== param.name);
    page.change({ set: text === "" ? others : { ...others, [param.name]: text } }, delay);
  };
  if (param.kind === "yes_no") {
    return [toggle(id, value === "true", (on) => set(String(on)))];
  }
  if (param.choices.length > 0) {
    const choices = param.choices.map(readable);
    return [
      menu(
        id,
        choices.map((choice) => [choice, choice]),
        value,
        set,
      ),
    ];
  }
  const values = stops(param);
  const slider = h("input", { type: "range", min: "0", max: String(values.length - 1), ariaLabel: param.name });
  /** @param {string} text */
  const follow = (text) => {
    const index = values.findLastIndex((each) => numberIn(each) <= numberIn(text || param.value));
    Object.assign(slider, { value: String(Math.max(0, index)), ariaValueText: text });
  };
  /** @param {string} text */
  const onType = (text) => {
    follow(text);
    set(text, TYPING);
  };
  const box = textBox(id, value, onType, { placeholder: readable(param.value) });
  slider.oninput = () => {
    box.value = values[slider.valueAsNumber] ?? "";
    slider.ariaValueText = box.value;
    set(box.value, SLIDING);
  };
  follow(value);
  return values.length > 0 ? [box, slider] : [box];
}

/**
 * @param {Page} page
 * @returns {HTMLElement[]}
 */
export function optionControls(page) {
  const { state } = page;
  /** @type {[string, string][]} */
  const manners = [
    ["best", say("plays best", "最善")],
    ["random", say("plays at random", "ランダム")],
    ["usual", say("plays as usual", "いつもの手")],
  ];
  const players = page.outline.players.map(({ name, has_usual }) =>
    field(
      name,
      menu(`play-${name}`, manners.slice(0, has_usual ? 3 : 2), entry(state.play, name) ?? "best", (how) =>
        page.change({ play: { ...page.state.play, [name]: how } }),
      ),
    ),
  );
  /** @type {[string, string][]} */
  const methods = [
    ["auto", say("auto", "自動")],
    ["exact", say("exact", "厳密")],
    ["numeric", say("numeric", "誤差保証")],
    ["simulate", say("simulate", "シミュレーション")],
  ];
  const method = menu("method", methods, state.method, (value) => page.change({ method: value }));
  const trials = textBox("trials", state.trials, (value) => page.change({ trials: value }, TYPING), {
    placeholder: say("auto", "自動"),
  });
  const seed = textBox("seed", state.seed, (value) => page.change({ seed: value || newSeed() }, TYPING));
  const reseed = () => {
    seed.value = newSeed();
    page.change({ seed: seed.value });
  };
  const seedField = field(say("seed", "シード"), seed);
  const label = say("New seed", "新しいシード");
  seedField.append(button("↻", reseed, { className: "quiet", title: label, ariaLabel: label }));
  return [...players, field(say("method", "解法"), method), field(say("trials", "試行数"), trials), seedField];
}
