/** @import { Page, View } from "../../../../../types/page.js" */
/** @import { Failure, Reply, Sweep } from "../../../../../types/replies.js" */

import { answersView, tracksView } from "./answers.js";
import { unreachable } from "./api.js";
import { ChartShelf } from "./chart.js";
import { byId, fill, h, prose } from "./dom.js";
import { formulaView } from "./formula.js";
import { fromBase64 } from "./link.js";
import { reference } from "./reference.js";
import { failureBox } from "./remarks.js";
import { only } from "./state.js";
import { effort, showOutcome, showProgress } from "./status.js";
import { strategyView } from "./strategy.js";
import { traceView } from "./trace.js";
import { say } from "./words.js";

/** @import { Work } from "./api.js" */

/** @type {Map<string, View>} */
const VIEWS = new Map(
  Object.entries({
    answers: answersView,
    trace: traceView,
    strategy: strategyView,
    formula: formulaView,
    tracks: tracksView,
  }),
);

/** @param {Page["state"]} state */
export function gameFields({ name, game, tables }) {
  const files = Object.entries(tables).map(([file, base64]) => [file, { base64 }]);
  return { name, game, tables: Object.fromEntries(files) };
}

/** @param {Element[]} controls */
function looks(controls) {
  const inputs = controls.flatMap((control) => [
    ...control.querySelectorAll("input"),
    ...control.querySelectorAll("select"),
  ]);
  const values = inputs.map((input) => [input.value, "checked" in input && input.checked]);
  return JSON.stringify([controls.map((control) => control.outerHTML), values]);
}

/** The right half of the page: it asks the question of the current view, and shows the reply. */
export class Results {
  charts = new ChartShelf();

  #page;
  #onFailure;
  #view = byId("view", HTMLElement);
  #controls = byId("controls", HTMLElement);
  #failure = byId("failure", HTMLElement);
  #shown = "";

  /** Draws the latest reply again. */
  repaint = () => {};

  /**
   * Each view's last whole reply, with the request that it answers.
   * @type {Map<View, { request: string, reply: Reply }>}
   */
  #replies = new Map();

  /**
   * @param {Page} page
   * @param {(error: Failure | null) => void} onFailure
   */
  constructor(page, onFailure) {
    this.#page = page;
    this.#onFailure = onFailure;
  }

  /** Drops all that belongs to another game. */
  clear() {
    this.#replies.clear();
    this.#shown = "";
  }

  /** Shows that what is on view no longer answers the question. */
  expire() {
    const { view } = this.#page.state;
    if (view !== this.#shown) {
      this.#shown = view;
      fill(this.#controls, []);
      fill(this.#failure, []);
      this.#fill([]);
      byId("panel", HTMLElement).scrollTop = 0;
    }
    this.#view.ariaBusy = "true";
    this.#view.classList.toggle("stale", view !== "reference");
    showOutcome("", false, []);
  }

  /** @param {Failure} error */
  fail(error) {
    const cancelled = error.kind === "cancelled";
    fill(this.#failure, [!cancelled && failureBox(this.#page, error)]);
    this.#onFailure(error);
    this.#view.ariaBusy = "false";
    showOutcome(cancelled ? say("Cancelled", "中止しました") : "", !["fault", "wrong_call"].includes(error.kind), []);
  }

  /** @param {Work} work */
  async showReference(work) {
    try {
      const page = await reference();
      if (!work.dropped && !page.isConnected) {
        this.#fill([page]);
      }
    } catch {
      this.fail(unreachable());
    }
  }

  /** @param {Work} work */
  async update(work) {
    const view = VIEWS.get(this.#page.state.view);
    const request = view && this.#request(view);
    fill(this.#failure, []);
    this.#onFailure(null);
    if (!view || typeof request !== "object") {
      if (typeof request === "string") {
        fill(this.#controls, []);
        this.#fill([h("p", "empty", ...prose(request))]);
      }
      this.#view.ariaBusy = "false";
      showOutcome("", false, []);
      return;
    }
    const known = this.#replies.get(view);
    if (known?.request === JSON.stringify(request)) {
      this.#finish(view, known.reply);
      return;
    }
    this.#drawControls(view, known?.reply ?? null);
    showProgress({});
    const last = await work.ask(view.command, request, (line) => {
      showProgress(line);
      if (line.shown) {
        this.#draw(view, { answer: line.answer, shown: line.shown });
      }
    });
    if (last?.error) {
      this.fail(last.error);
    } else if (last?.shown) {
      const reply = { answer: last.answer, shown: last.shown };
      if (!(/** @type {Partial<Sweep>} */ (reply.answer).interrupted)) {
        this.#replies.set(view, { request: JSON.stringify(request), reply });
      }
      this.#finish(view, reply);
    }
  }

  /**
   * @param {Work} work
   * @param {string} format
   */
  async download(work, format) {
    const { state } = this.#page;
    const view = VIEWS.get(state.view);
    const request = view && this.#request(view);
    const reply = view && this.#replies.get(view)?.reply;
    if (!view || !reply || typeof request !== "object") {
      return;
    }
    const chart = view.chart?.(this.#page, reply) ?? null;
    showProgress({});
    const last = await work.ask(view.command, { ...request, format, chart }, showProgress);
    if (last?.error) {
      this.fail(last.error);
    } else if (last?.file) {
      const href = URL.createObjectURL(new Blob([fromBase64(last.file.base64)], { type: last.file.type }));
      const part = state.view === "answers" ? "" : `-${state.view}`;
      h("a", { href, download: `${state.name.replace(/\.game$/, "")}${part}.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      this.#finish(view, reply);
    }
  }

  /** @param {View} view */
  #request(view) {
    const { state, outline } = this.#page;
    const fields = view.fields(this.#page);
    if (typeof fields === "string") {
      return fields;
    }
    const request = {
      ...gameFields(state),
      set: state.set,
      play: only(state.play, (name) => outline.players.some((player) => player.name === name)),
      method: state.method,
      trials: state.trials || null,
      seed: state.seed,
      language: say("en", "ja"),
      ...fields,
    };
    // A param that is missing from the text for a while keeps its setting.
    return { ...request, set: only(request.set, (name) => outline.params.some((param) => param.name === name)) };
  }

  /**
   * @param {View} view
   * @param {Reply} reply
   */
  #finish(view, reply) {
    const answer = /** @type {Partial<Sweep>} */ (reply.answer);
    const charted = view === answersView || (reply.shown.charts?.auto?.length ?? 0) > 0;
    this.#draw(view, reply);
    this.#view.ariaBusy = "false";
    const formats = answer.interrupted ? [] : ["csv", "html", ...(charted ? ["svg", "png"] : [])];
    showOutcome(effort(answer), Boolean(answer.interrupted), formats);
  }

  /**
   * @param {View} view
   * @param {Reply} reply
   */
  #draw(view, reply) {
    this.repaint = () => {
      this.#drawControls(view, reply);
      fill(this.#view, view.render(this.#page, reply));
      this.charts.paint();
    };
    this.#view.classList.remove("stale");
    this.repaint();
  }

  /**
   * @param {View} view
   * @param {Reply | null} reply
   */
  #drawControls(view, reply) {
    const controls = view.controls(this.#page, reply);
    // A click or an open menu would be lost if a control were replaced by its twin.
    if (looks(controls) === looks([...this.#controls.children])) {
      return;
    }
    const focused = document.activeElement;
    // A box that is being typed in must stay, with its caret.
    if (focused instanceof HTMLInputElement && focused.type === "text" && this.#controls.contains(focused)) {
      controls.forEach((control, i) => {
        const old = this.#controls.children[i];
        if (!old?.contains(focused)) {
          old ? old.replaceWith(control) : this.#controls.append(control);
        }
      });
    } else {
      fill(this.#controls, controls);
    }
  }

  /** @param {(HTMLElement | null)[]} children */
  #fill(children) {
    fill(this.#view, children);
    this.#view.classList.remove("stale");
    this.charts.paint();
  }
}
