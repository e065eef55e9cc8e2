/** @import { Failure } from "../../../../../types/replies.js" */

import { BUILT_INS, gameMode, KEYWORDS, NAME_CHARACTER } from "./syntax.js";
import { say } from "./words.js";

/** Ace, set up for games. */
export class Editor {
  /**
   * The game's own names, for completion.
   * @type {string[]}
   */
  names = [];

  #ace;
  #marker = 0;
  #loading = false;

  /**
   * @param {HTMLElement} element
   * @param {(text: string) => void} onEdit
   */
  constructor(element, onEdit) {
    // Ace would otherwise write style elements, which the content security policy forbids.
    ace.config.set("useStrictCSP", true);
    ace.config.set("basePath", "ace");
    this.#ace = ace.edit(element, {
      mode: gameMode(),
      tabSize: 2,
      wrap: true,
      useWorker: false,
      showPrintMargin: false,
      showFoldWidgets: false,
      enableKeyboardAccessibility: true,
      enableBasicAutocompletion: true,
      enableLiveAutocompletion: true,
      liveAutocompletionThreshold: 2,
    });
    this.#ace.renderer.setScrollMargin(6, 6, 0, 0);
    this.#ace.completers = [
      {
        identifierRegexps: [NAME_CHARACTER],
        getCompletions: (_editor, session, place, prefix, done) => {
          const prose = /comment|string/.test(session.getTokenAt(place.row, place.column)?.type ?? "");
          done(null, prose ? [] : this.#completions(prefix));
        },
      },
    ];
    this.#ace.on("change", () => {
      if (!this.#loading) {
        this.mark(null);
        onEdit(this.#ace.getValue());
      }
    });
    new ResizeObserver(() => this.#ace.resize()).observe(element);
  }

  /** @param {string} text */
  load(text) {
    this.#loading = true;
    this.mark(null);
    this.#ace.session.setValue(text);
    this.#ace.session.setScrollTop(-6);
    this.#loading = false;
  }

  /**
   * Underlines the word at an error's place, or nothing.
   * @param {Failure | null} error
   */
  mark(error) {
    const { session } = this.#ace;
    session.removeMarker(this.#marker);
    session.clearAnnotations();
    if (!error?.place) {
      return;
    }
    const { row, column } = this.#position(error.place.line, error.place.column);
    const line = session.getLine(row);
    const length = line.slice(column).match(/^(?:[\p{L}\p{N}_]+|[^\s\p{L}\p{N}_()[\]{}]+|\S)/u)?.[0].length ?? 0;
    // What is missing at the end of a line is marked on its last character.
    const start = length === 0 ? Math.max(0, Math.min(column, line.length - 1)) : column;
    const range = new ace.Range(row, start, row, start + Math.max(1, length));
    this.#marker = session.addMarker(range, "mistake", "text", true);
    session.setAnnotations([{ row, column, type: "error", text: `${error.message}\n${error.hint}`.trim() }]);
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  show(line, column) {
    this.#ace.gotoLine(line, this.#position(line, column).column, false);
    this.#ace.focus();
    this.#ace.container.scrollIntoView({ block: "nearest" });
  }

  /**
   * Errors count code points from 1, and Ace counts UTF-16 units from 0.
   * @param {number} line
   * @param {number} column
   */
  #position(line, column) {
    const row = Math.min(line, this.#ace.session.getLength()) - 1;
    return { row, column: [...this.#ace.session.getLine(row)].slice(0, column - 1).join("").length };
  }

  /** @param {string} prefix */
  #completions(prefix) {
    const own = this.names.map((value) => ({ value, meta: say("this game", "このゲーム"), score: 3 }));
    const builtIns = BUILT_INS.map(({ name, call }) => ({ value: name, meta: call, score: 2 }));
    const keywords = [...KEYWORDS, "true", "false"].map((value) => ({ value, meta: "", score: 1 }));
    const all = [...own, ...builtIns, ...keywords];
    // A word that is whole needs no list, which would catch the Enter that follows it.
    return all.some(({ value }) => value === prefix) ? [] : all.filter(({ value }) => value.startsWith(prefix));
  }
}
