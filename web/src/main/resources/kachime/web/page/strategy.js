/** @import { Page, View } from "../../../../../types/page.js" */
/** @import { Reply, Situation, Strategy } from "../../../../../types/replies.js" */

import { plotCard } from "./answers.js";
import { field, h, menu, table, textBox, toggle } from "./dom.js";
import { headline, lineLink, methodBadge, notes, warnings } from "./remarks.js";
import { TYPING } from "./settings.js";
import { entry } from "./state.js";
import { splitOutcomes } from "./trace.js";
import { number, percent, say } from "./words.js";

/** @type {View<Strategy>} */
export const strategyView = {
  command: "strategy",
  fields({ state, outline }) {
    if (outline.players.length === 0) {
      return say(
        "Nobody chooses in this game. Declare `player hero maximizes won`, and write `choose(hero, options)`.",
        "このゲームには選択がありません。`player hero maximizes won` と宣言し、`choose(hero, options)` を使います。",
      );
    }
    const pairs = splitOutcomes(state.at).map((pair) => pair.split("=").map((part) => part.trim()));
    return {
      at: Object.fromEntries(pairs.map(([name, value]) => [name, value ?? ""])),
      grid: state.grid_x && state.grid_y ? [state.grid_x, state.grid_y] : null,
      mistakes: state.mistakes,
      rule: state.rule,
    };
  },
  controls(page, reply) {
    const { state, outline } = page;
    if (outline.players.length === 0) {
      return [];
    }
    const seen = variables(reply?.answer.situations ?? []);
    /** @type {[string, string][]} */
    const options = [...new Set(["", ...seen, state.grid_x, state.grid_y])].map((name) => [name, name || "–"]);
    const example = Object.entries(reply?.answer.situations[0]?.sees ?? {}).slice(0, 2);
    const at = textBox("at", state.at, (value) => page.change({ at: value }, 2 * TYPING), {
      className: "wide",
      placeholder: example.map((pair) => pair.join("=")).join(","),
    });
    const across = menu("grid-x", options, state.grid_x, (value) => page.change({ grid_x: value }));
    const up = menu("grid-y", options, state.grid_y, (value) => page.change({ grid_y: value }));
    const mistakes = toggle("mistakes", state.mistakes, (value) => page.change({ mistakes: value }));
    const rule = toggle("rule", state.rule, (value) => page.change({ rule: value }));
    return [
      field(say("grid of", "グリッド 横"), across),
      field(say("and", "縦"), up),
      field(say("only at", "状況"), at),
      ...(state.mistakes || outline.players.some((player) => player.has_usual)
        ? [field(say("mistakes", "悪手"), mistakes)]
        : []),
      field(say("short rule", "簡単なルール"), rule),
    ];
  },
  render(page, reply) {
    const { answer: strategy, shown } = reply;
    const { goal } = shown;
    const listed = strategy.situations.length;
    const all = number(strategy.situation_count);
    const count =
      listed === 0
        ? [say("No situation fits.", "該当する状況はありません。")]
        : listed < strategy.situation_count
          ? [
              say(
                `These are the likeliest ${listed} of ${all} situations.`,
                `${all} 件の状況のうち、起こりやすい ${listed} 件です。`,
              ),
            ]
          : [];
    return [
      goal
        ? h(
            "article",
            "card",
            h(
              "h2",
              "",
              say(`${goal.name} under best play`, `最善を尽くしたときの ${goal.name}`),
              methodBadge(strategy.goal.method),
            ),
            headline(strategy.goal, goal),
            ...warnings([strategy.goal]),
            ...notes(strategy.notes),
          )
        : null,
      ...(shown.charts?.auto ?? []).map((plot) => plotCard(page, plot)),
      ...ruleCards(reply),
      ...mistakeCards(page, strategy),
      ...situationCards(page, strategy),
      ...notes(count),
    ];
  },
};

/** @param {Situation[]} situations */
function variables(situations) {
  return [...new Set(situations.flatMap(({ sees }) => Object.keys(sees)))];
}

/**
 * A situation in a cycle can arise more than once in a play.
 * @param {number} times
 */
function reach(times) {
  return times > 1 + 1e-9 ? number(times, 3) + say(" times", " 回") : percent(times, 3);
}

/**
 * @param {Strategy} strategy
 * @param {number | null} value
 * @param {number} digits
 */
function worth({ goal }, value, digits) {
  return value === null ? "–" : goal.kind === "probability" ? percent(value, digits) : number(value, digits);
}

/**
 * A table for each `choose`, with a column for each variable that its player sees.
 * @template {Situation} T
 * @param {Page} page
 * @param {T[]} situations
 * @param {string} title
 * @param {string[]} header
 * @param {(situation: T) => (string | HTMLElement)[]} cells
 */
function cardsByChoice(page, situations, title, header, cells) {
  const firsts = situations.filter(
    (one, i) => situations.findIndex(({ player, line }) => player === one.player && line === one.line) === i,
  );
  firsts.sort((one, other) => one.line - other.line);
  return firsts.map(({ player, line }) => {
    const own = situations.filter((each) => each.player === player && each.line === line);
    const names = variables(own);
    const rows = own.map((each) => [...names.map((name) => entry(each.sees, name) ?? "–"), ...cells(each)]);
    return h("article", "card", h("h2", "", player + title, lineLink(page, line)), table([...names, ...header], rows));
  });
}

/**
 * @param {Page} page
 * @param {Strategy} strategy
 */
function situationCards(page, strategy) {
  const header = [say("arises", "出現"), say("option → worth", "選択肢 → 価値")];
  return cardsByChoice(page, strategy.situations, "", header, (situation) => {
    const many = situation.options.length > 12;
    const options = situation.options
      .filter(({ play }, i) => !many || play > 0 || i < 6)
      .map(({ option, play, worth: value }) =>
        h(
          "span",
          play > 0 ? "option taken" : "option",
          play > 0 ? h("b", "", option, play < 1 && ` ${percent(play)}`) : option,
          ` → ${worth(strategy, value, 4)}`,
        ),
      );
    return [reach(situation.reach), h("span", "options", ...options, many && "…")];
  });
}

/**
 * @param {Page} page
 * @param {Strategy} strategy
 */
function mistakeCards(page, strategy) {
  if (strategy.mistakes?.length === 0) {
    return notes([say("The usual play loses nothing.", "いつもの手による損はありません。")]);
  }
  const header = [say("usually", "いつもの手"), say("best", "最善手"), say("loss", "損失"), say("arises", "出現")];
  const title = say(": where the usual play loses most", ": いつもの手で損をする状況");
  return cardsByChoice(page, strategy.mistakes ?? [], title, header, (mistake) => [
    mistake.usual,
    h("b", "", mistake.best),
    worth(strategy, mistake.loss, 3),
    reach(mistake.reach),
  ]);
}

/** @param {Reply<Strategy>} reply */
function ruleCards({ answer, shown }) {
  return answer.rules.map((rule, i) => {
    const { value = "", usual = "" } = shown.rules?.[i] ?? {};
    const rows = [
      [say("best", "最善"), shown.goal?.value],
      [`usually(${rule.call})`, value],
      ...(usual ? [[say("the game's own usually", "元の usually"), usual]] : []),
    ];
    return h(
      "article",
      "card",
      h("h2", "", say(`A short rule for ${rule.player}`, `${rule.player} の簡単なルール`)),
      h("pre", "", rule.source),
      table([say("play", "打ち方"), shown.goal?.name], rows),
    );
  });
}
