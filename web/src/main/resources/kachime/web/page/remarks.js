/** Methods, warnings and errors in plain words. */

/** @import { Page, State } from "../../../../../types/page.js" */
/** @import { Answer, Digits, Failure, Method } from "../../../../../types/replies.js" */

import { button, h, prose } from "./dom.js";
import { percent, say } from "./words.js";

/** @type {Record<string, string>} */
const WARNINGS_IN_JAPANESE = {
  heavy_tail: "まれな巨大値の影響が大きいため、平均は区間が示すほど確かではありません。",
  never_seen: "この事象や条件は、どの試行でも起こりませんでした。",
  undefined: "条件が決して成り立たないか、値が定まらないため、答えはありません。",
  never_ends: "永遠に終わらないプレイがあります。",
  cut_off: "ステップ数の上限で打ち切られた試行があります。",
  unbounded: "平均または最適値が無限大です。",
  wide: "区間が、約束した幅よりも広くなっています。",
  float_rules: "実数で計算しているため、答えはその丸めを含んだものです。",
};

/** @param {Method} method */
export function methodBadge(method) {
  const [label, title] = {
    exact: [say("exact", "厳密"), say("The fraction is the true value.", "分数は真の値そのものです。")],
    numeric: [
      say("proved bounds", "誤差保証つき"),
      say("The true value is proved to lie between the bounds.", "真の値が範囲内にあることを証明済みです。"),
    ],
    simulate: [
      say("simulated", "シミュレーション"),
      say("An estimate from many random plays.", "多数のランダムなプレイからの推定値です。"),
    ],
  }[method];
  return h("span", { className: `badge ${method}`, title }, label);
}

/**
 * What stands behind an answer's digits: its fraction or its interval.
 * @param {Digits} digits
 */
export function backing(digits) {
  return digits.fraction || digits.interval.replace(" to ", say(" to ", " 〜 "));
}

/**
 * An answer on one line.
 * @param {Answer} answer
 * @param {Digits} digits
 */
export function cellText({ kind, distribution }, digits) {
  if (kind === "category" && distribution?.length) {
    return distribution.map(({ outcome, value }) => `${outcome} ${percent(value, 3)}`).join(", ");
  }
  return digits.value.replace("infinity", "∞") || say("undefined", "未定義");
}

/**
 * An answer in large type.
 * @param {Answer} answer
 * @param {Digits} digits
 */
export function headline(answer, digits) {
  const varies = answer.kind === "number" && digits.value !== "" && answer.sd !== 0;
  const kind = {
    exact: "= ",
    numeric: say("proved: ", "保証範囲: "),
    simulate: say("95% interval: ", "95% 区間: "),
  }[answer.method];
  const odds = digits.odds.replace(/^(all but )?1 in (.*)/, (all, but, times) =>
    say(all, but ? `${times} 回に 1 回を除いて` : `${times} 回に 1 回`),
  );
  return h(
    "p",
    "headline",
    varies && h("span", "note", say("mean", "平均")),
    h("strong", "", cellText(answer, digits)),
    backing(digits) && h("span", digits.fraction.length > 30 ? "backing long" : "backing", kind + backing(digits)),
    odds && h("span", "note", odds),
  );
}

/**
 * The warnings of some answers and their groups, each kind once, and their notes.
 * @param {Answer[]} answers
 * @param {string} [subject]
 */
export function warnings(answers, subject = "") {
  const all = answers.flatMap((answer) => [answer, ...(answer.groups ?? [])]).flatMap((answer) => answer.warnings);
  const kinds = all.filter((warning, i) => all.findIndex(({ code }) => code === warning.code) === i);
  return kinds.map(({ code, message }) =>
    h(
      "p",
      { className: "warning", title: say(code, message) },
      subject && h("b", "", `${subject}: `),
      ...prose(say(message, WARNINGS_IN_JAPANESE[code] ?? message)),
    ),
  );
}

/** @param {string[]} sentences each is shown once */
export function notes(sentences) {
  return [...new Set(sentences)].map((sentence) => h("p", "note", ...prose(sentence)));
}

/**
 * @param {Page} page
 * @param {number} line
 * @param {number} [column]
 */
export function lineLink(page, line, column) {
  return button(say(`line ${line}`, `${line} 行目`), () => page.showLine(line, column), { className: "link" });
}

/**
 * @param {Page} page
 * @param {Failure} error
 */
export function failureBox(page, error) {
  const { place } = error;
  const here = place?.file === page.state.name;
  const variables = Object.entries(error.variables).map(([name, value]) => `${name} = ${value.slice(0, 200)}`);
  const replay = replayOf(error, page.state);
  return h(
    "div",
    "failure",
    h(
      "p",
      "",
      place && (here ? lineLink(page, place.line, place.column) : `${place.file}:${place.line}:${place.column}`),
      place && ": ",
      h("b", "", ...prose(error.message)),
    ),
    error.hint && h("p", "", ...prose(error.hint)),
    variables.length > 0 && h("pre", "", variables.join("\n")),
    replay &&
      page.state.view !== "trace" &&
      button(say("Show this play", "このプレイを見る"), () => page.change(replay)),
  );
}

/**
 * The trace that an error's options of the command line ask for.
 * @param {Failure} error
 * @param {State} state
 * @returns {Partial<State> | null}
 */
function replayOf({ replay }, state) {
  /** @param {string} name */
  const option = (name) => replay.match(`--${name}[ =](?:'([^']*)'|(\\S+))`)?.slice(1).join("") ?? "";
  const [trial, events] = [option("trial"), option("events")];
  return trial || events
    ? { view: "trace", where: "", trial: trial || "1", events, seed: option("seed") || state.seed }
    : null;
}
