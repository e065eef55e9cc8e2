/** Links. Their format is a promise to later releases: see docs/playground.md. */

/** @import { State } from "../../../../../types/page.js" */

import { readState } from "./state.js";
import { say } from "./words.js";

const VERSION = "1";
const MOST_BYTES = 8_000_000;

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** @param {State} state */
export async function linkTo(state) {
  const packed = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  const safe = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#v=${VERSION}&state=${safe}`;
}

/**
 * Throws an error whose message is meant for the user.
 * @param {string} fragment
 * @returns {Promise<State>}
 */
export async function openLink(fragment) {
  const parts = new URLSearchParams(fragment.slice(1));
  if (Number(parts.get("v")) > Number(VERSION)) {
    throw new Error(say("this link was made by a newer Kachime", "このリンクは新しい版の Kachime で作られています"));
  }
  try {
    const bytes = fromBase64((parts.get("state") ?? "").replaceAll("-", "+").replaceAll("_", "/"));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return readState(await new Response(unpacked.pipeThrough(bounded())).text());
  } catch {
    throw new Error(
      say("this link is damaged; perhaps its end was cut off", "リンクが壊れています。末尾が欠けていませんか"),
    );
  }
}

/**
 * A short link can unpack to more than a tab can hold.
 * @returns {TransformStream<Uint8Array, Uint8Array>}
 */
function bounded() {
  let total = 0;
  return new TransformStream({
    transform(chunk, out) {
      total += chunk.length;
      if (total > MOST_BYTES) {
        throw new RangeError("too long");
      }
      out.enqueue(chunk);
    },
  });
}
