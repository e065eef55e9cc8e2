/** @import { Failure, Line } from "../../../../../types/replies.js" */

import { say } from "./words.js";

/**
 * @param {string} message
 * @param {string} [hint]
 * @returns {Failure}
 */
export function failure(message, hint = "") {
  return { kind: "page", message, hint, place: null, variables: {}, replay: "" };
}

export function unreachable() {
  return failure(
    say("the server does not answer", "サーバーが応答しません"),
    say("Is `kachime serve` still running?", "`kachime serve` は動いていますか？"),
  );
}

/** @param {string} path */
export async function get(path) {
  const response = await fetch(path);
  if (!response.ok) {
    throw new Error(`${path}: ${response.status}`);
  }
  return response;
}

/** Some requests in a row, which are cancelled or dropped together. */
export class Work {
  #aborter = new AbortController();
  #job = "";

  /** Whether the work was dropped, so that nothing of it may be shown. */
  get dropped() {
    return this.#aborter.signal.aborted;
  }

  /** Hangs up, which stops the game on the server. */
  drop() {
    this.#aborter.abort();
  }

  /**
   * Asks the server to stop, and to send what it has.
   * @returns {boolean} false if the server has not named the job yet
   */
  cancel() {
    if (this.#job) {
      fetch(`api/jobs/${this.#job}`, { method: "DELETE" }).catch(() => this.drop());
    }
    return this.#job !== "";
  }

  /**
   * Gives the reply's last line, or null if the work was dropped.
   * @param {string} command
   * @param {Record<string, unknown>} request
   * @param {(line: Line) => void} onProgress
   * @returns {Promise<Line | null>}
   */
  async ask(command, request, onProgress) {
    for await (const line of this.#lines(command, request)) {
      this.#job = line.job ?? this.#job;
      if (this.dropped) {
        return null;
      }
      if (!line.job && !line.progress) {
        this.#job = "";
        return line;
      }
      onProgress(line);
    }
    return this.dropped ? null : { error: unreachable() };
  }

  /**
   * Ends early if the connection does.
   * @param {string} command
   * @param {Record<string, unknown>} request
   * @returns {AsyncGenerator<Line>}
   */
  async *#lines(command, request) {
    try {
      const response = await fetch(`api/${command}`, {
        method: "POST",
        headers: { "Content-Type": "application/json", Accept: "application/x-ndjson" },
        body: JSON.stringify(request),
        signal: this.#aborter.signal,
      });
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
        const lines = chunk.value.split("\n");
        lines[0] = rest + lines[0];
        rest = lines.pop() ?? "";
        // Each line replaces the one before, so a slow page skips to the newest. The first names the job.
        for (const line of lines.filter(Boolean).filter((_, i, all) => i === 0 || i === all.length - 1)) {
          yield JSON.parse(line);
        }
      }
    } catch {
      // The caller tells a dropped connection from a lost one.
    }
  }
}
