/** What the server sends. docs/commands.md and docs/playground.md describe the fields. */

export type Texts = Record<string, string>;
export type Method = "exact" | "numeric" | "simulate";

export interface Failure {
  kind: string;
  message: string;
  hint: string;
  place: { file: string; line: number; column: number; text: string } | null;
  variables: Texts;
  replay: string;
}

export interface Param {
  name: string;
  kind: "whole" | "number" | "real" | "yes_no" | "enum" | "other";
  value: string;
  low: string | null;
  high: string | null;
  choices: string[];
  comment: string;
}

export interface Outline {
  params: Param[];
  players: { name: string; has_usual: boolean }[];
  reports: string[];
  tracks: string[];
  names: string[];
}

export interface Answer {
  kind: "probability" | "number" | "category" | "figure";
  method: Method;
  value: number | null;
  exact: string | null;
  sd?: number | null;
  min?: number | null;
  max?: number | null;
  median?: number | null;
  mode?: number | null;
  min_trial?: number;
  max_trial?: number;
  distribution?: { outcome: string; value: number; exact: string | null; low: number; high: number }[];
  given?: string;
  grouped_by?: string[];
  groups?: (Answer & { by: string })[];
  warnings: { code: string; message: string }[];
  notes?: string[];
}

export interface Run {
  params: Texts;
  states: number | null;
  trials: number | null;
  seconds: number;
  reports: Record<string, Answer>;
  error?: Failure;
}

export interface Sweep {
  runs: Run[];
  swept?: string[];
  differences?: { report: string; from: number; to: number; value: number; real: boolean }[];
  interrupted?: boolean;
}

export interface Trace {
  trial: number | null;
  said: string[];
  events: { step: number; line: number; event: string; outcome: string }[];
  choices: { step: number; line: number; player: string; option: string; options: string[] }[];
  ending: "ended" | "events_ran_out" | "cut_off" | "fault";
  error?: Failure;
  reports: Texts;
  notes: string[];
}

export interface Situation {
  player: string;
  line: number;
  sees: Texts;
  reach: number;
  options: { option: string; play: number; worth: number | null }[];
}

export interface Strategy {
  goal: Answer;
  situations: Situation[];
  situation_count: number;
  mistakes?: (Situation & { usual: string; best: string; loss: number; cost: number })[];
  rules: { player: string; source: string; call: string }[];
  notes: string[];
}

export interface Formula {
  report: string;
  over: string;
  status: "proved" | "conjectured" | "none";
  checked: number;
  pieces: { when: string; formula: string; formula_latex: string }[];
  notes: string[];
}

export interface Digits {
  name: string;
  value: string;
  fraction: string;
  interval: string;
  odds: string;
  groups: Digits[];
}

export interface Shown {
  runs?: { settings: string[]; reports: Digits[] }[];
  goal?: Digits;
  rules?: { value: string; usual: string }[];
  charts?: Record<string, Plot[]>;
}

export interface Reply<T = unknown> {
  answer: T;
  shown: Shown;
}

export interface Progress {
  task: string;
  done: number;
  total: number;
  unit: string;
}

/** A line of a streamed reply. */
export interface Line extends Partial<Reply> {
  job?: string;
  waiting?: boolean;
  progress?: Progress;
  error?: Failure;
  file?: { type: string; base64: string };
}

export interface Axis {
  label: string;
  low: number;
  high: number;
  scale: "linear" | "log" | "signed_log";
  unit: "plain" | "whole" | "percent";
  names: string[];
}

export interface Ink {
  color: string;
  opacity: number;
  role: string;
}

export type Point = [x: number | null, y: number | null];

/** An edge that is null lies at infinity. */
export type Box = [x0: number | null, x1: number | null, y0: number | null, y1: number | null];

export type Layer = { ink: Ink } & (
  | { type: "boxes"; boxes: Box[]; gap: number }
  | { type: "cells" | "whiskers"; boxes: Box[] }
  | { type: "line"; points: Point[]; width: number; dashed: boolean }
  | { type: "band"; lower: Point[]; upper: Point[] }
  | { type: "dots"; points: Point[]; style: number }
  | { type: "cell_text"; boxes: Box[]; text: string }
  | { type: "end_text"; points: Point[]; text: string }
);

export interface Plot {
  title: string;
  subtitle: string;
  reports: string[];
  notes: string[];
  warnings: string[];
  x: Axis;
  y: Axis;
  legend: { label: string; line: boolean; ink: Ink }[];
  layers: Layer[];
  tips: { box: Box; text: string }[];
}
