import type { Outline, Plot, Reply, Texts } from "./replies.js";

/** All that a link or a draft holds. docs/playground.md describes the fields. */
export interface State {
  name: string;
  game: string;
  tables: Texts;
  set: Texts;
  sweep: Texts;
  play: Texts;
  method: string;
  trials: string;
  seed: string;
  distribution: boolean;
  view: string;
  chart: string;
  trial: string;
  where: string;
  events: string;
  at: string;
  grid_x: string;
  grid_y: string;
  mistakes: boolean;
  rule: boolean;
  report: string;
  over: string;
}

/** What the views and controls may see and do. */
export interface Page {
  readonly state: State;
  readonly outline: Outline;
  /** Changes the state, and asks again after `delay` milliseconds without another change. */
  change(changes: Partial<State>, delay?: number): void;
  showLine(line: number, column?: number): void;
  /** A chart's element. The same key gives the same element, so that a sharpening answer does not flicker. */
  chart(key: string, plot: Plot, titled: boolean): HTMLElement;
}

export interface View<T = unknown> {
  command: string;
  /** The view's own fields of the request, or a sentence on why there is nothing to ask. */
  fields(page: Page): Record<string, unknown> | string;
  controls(page: Page, reply: Reply<T> | null): HTMLElement[];
  render(page: Page, reply: Reply<T>): (HTMLElement | null)[];
  /** The chart on show, as the API's `chart` names it; null for the default. */
  chart?(page: Page, reply: Reply<T>): string | null;
}

declare global {
  const ace: typeof import("ace-builds");
}
