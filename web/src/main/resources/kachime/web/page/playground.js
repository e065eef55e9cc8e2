/** @import { Page, State } from "../../../../../types/page.js" */
/** @import { Failure, Line, Outline, Plot } from "../../../../../types/replies.js" */

import { failure, Work } from "./api.js";
import { button, byId, fill, h } from "./dom.js";
import { Editor } from "./editor.js";
import { gameFields, Results } from "./results.js";
import { optionControls, paramRow, TYPING } from "./settings.js";
import { freshState, only, saveDraft } from "./state.js";
import { showProgress } from "./status.js";
import { say } from "./words.js";

/** @type {Outline} */
const NOTHING = { params: [], players: [], reports: [], tracks: [], names: [] };

export const tabs = [...byId("tabs", HTMLElement).querySelectorAll("button")];

/**
 * Holds the state. Each change drops the work under way, checks the game if that has changed, and asks again.
 * @implements {Page}
 */
export class Playground {
  state = freshState("playground.game", "");
  outline = NOTHING;
  results = new Results(this, (error) => this.#mark(error));

  #editor = new Editor(byId("editor", HTMLElement), (game) => {
    this.#edited = true;
    this.change({ game }, TYPING);
  });
  #work = new Work();
  #timer = 0;
  #edited = false;

  /** The game that `outline` describes. */
  #checked = "";

  /** What the controls under the editor were made for. */
  #declared = "";

  /** @param {State} state */
  open(state) {
    const known = tabs.some((tab) => tab.id === `tab-${state.view}`);
    this.state = { ...state, view: known ? state.view : "answers" };
    this.outline = NOTHING;
    this.#edited = false;
    this.#checked = "";
    this.#editor.load(state.game);
    this.results.clear();
    this.redraw();
  }

  /**
   * @param {Partial<State>} changes
   * @param {number} [delay]
   */
  change(changes, delay = 0) {
    this.state = { ...this.state, ...changes };
    // The address must not hold an older game than the draft does, or a reload would bring that back.
    if (saveDraft("draft", this.state) && location.hash) {
      history.replaceState(null, "", location.pathname);
    }
    if (this.#edited) {
      saveDraft("edited", this.state);
    }
    if (changes.tables) {
      this.#drawName();
    }
    if (changes.chart) {
      // Every kind of chart came with the answer, so a run that is under way can go on.
      this.results.repaint();
    } else {
      this.refresh(delay);
    }
  }

  /** Draws everything anew, as after a change of language. */
  redraw() {
    this.#declared = "";
    this.#drawName();
    this.#drawSettings();
    this.refresh();
  }

  refresh(delay = 0) {
    const work = this.#restart();
    for (const tab of tabs) {
      const selected = tab.id === `tab-${this.state.view}`;
      Object.assign(tab, { ariaSelected: String(selected), tabIndex: selected ? 0 : -1 });
    }
    byId("panel", HTMLElement).setAttribute("aria-labelledby", `tab-${this.state.view}`);
    this.results.expire();
    this.#timer = setTimeout(() => this.#answer(work), delay);
  }

  cancel() {
    if (!this.#work.cancel()) {
      this.#restart();
      this.results.fail({ ...failure(""), kind: "cancelled" });
    }
  }

  /** @param {string} format */
  download(format) {
    return this.results.download(this.#restart(), format);
  }

  /**
   * @param {number} line
   * @param {number} [column]
   */
  showLine(line, column = 1) {
    this.#editor.show(line, column);
  }

  /**
   * @param {string} key
   * @param {Plot} plot
   * @param {boolean} titled
   */
  chart(key, plot, titled) {
    return this.results.charts.take(key, plot, titled);
  }

  #restart() {
    clearTimeout(this.#timer);
    this.#work.drop();
    this.#work = new Work();
    return this.#work;
  }

  /** @param {Work} work */
  async #answer(work) {
    if (this.state.view === "reference") {
      await this.results.showReference(work);
    }
    const game = gameFields(this.state);
    if (JSON.stringify(game) !== this.#checked) {
      const reply = await work.ask("check", game, showProgress);
      if (!reply || reply.error) {
        reply?.error && this.results.fail(reply.error);
        return;
      }
      this.#checked = JSON.stringify(game);
      this.#adopt(/** @type {Line & Outline} */ (reply));
    }
    if (!work.dropped) {
      await this.results.update(work);
    }
  }

  /** @param {Outline} outline */
  #adopt(outline) {
    // Whoever edits a param's default wants to see it, and not the slider's old value.
    /** @param {string} name */
    const kept = (name) => {
      const [before, after] = [this.outline, outline].map(({ params }) => params.find((param) => param.name === name));
      return !before || !after || before.value === after.value;
    };
    const set = only(this.state.set, kept);
    if (Object.keys(set).length < Object.keys(this.state.set).length) {
      this.state = { ...this.state, set };
      saveDraft("draft", this.state);
    }
    this.outline = outline;
    this.#editor.names = outline.names;
    this.#drawSettings();
  }

  #drawSettings() {
    const declared = JSON.stringify([this.outline.params, this.outline.players]);
    if (declared !== this.#declared) {
      this.#declared = declared;
      const rows = this.outline.params.map((param) => paramRow(this, param));
      fill(byId("params", HTMLElement), rows);
      fill(byId("options", HTMLElement), optionControls(this));
    }
  }

  #drawName() {
    const { name, tables } = this.state;
    document.title = `${name} · Kachime`;
    byId("name", HTMLElement).textContent = name;
    const chips = Object.keys(tables).map((file) => {
      const remove = () => this.change({ tables: only(this.state.tables, (each) => each !== file) });
      const ariaLabel = say(`Remove ${file}`, `${file} を削除`);
      return h("span", "badge", file, button("×", remove, { className: "link", ariaLabel }));
    });
    fill(byId("tables", HTMLElement), chips);
  }

  /** @param {Failure | null} error */
  #mark(error) {
    const here = error?.place?.file === this.state.name ? error : null;
    this.#editor.mark(here);
    Object.assign(byId("mistake", HTMLElement), { hidden: !here, textContent: here?.message ?? "" });
  }
}
