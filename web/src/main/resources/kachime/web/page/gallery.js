/** @import { State } from "../../../../../types/page.js" */

import { get } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { freshState, loadDraft } from "./state.js";
import { say } from "./words.js";

/** The server lists the games of the five studies first, and this one ends them. */
const LAST_STUDY = "dragonlord";

const BLANK = `# Write the rules of one play, and then what you want to know.
let attack = d20 + 5
let damage = if attack >= 15 { 2d6 + 3 } else { 0 }

report hits = attack >= 15
report damage
`;

/**
 * @param {string} name
 * @returns {Promise<State>}
 */
export async function example(name) {
  /** @type {{ name: string, game: string }} */
  const found = await (await get(`api/examples/${encodeURIComponent(name)}`)).json();
  return freshState(found.name, found.game);
}

/** @param {(state: Promise<State>) => void} open */
export async function showGallery(open) {
  const dialog = byId("gallery", HTMLDialogElement);
  /** @type {{ examples: Record<string, string> }} */
  const { examples } = await (await get("api/examples")).json();
  /**
   * @param {string} title
   * @param {string} description
   * @param {() => Promise<State>} load
   */
  const tile = (title, description, load) => {
    const onclick = () => {
      dialog.close();
      open(load());
    };
    return h("button", { type: "button", onclick }, h("b", "", title), h("span", "note", description));
  };
  const tiles = Object.entries(examples).map(([name, description]) => tile(name, description, () => example(name)));
  const studies = Object.keys(examples).indexOf(LAST_STUDY) + 1;
  const edited = loadDraft("edited");
  const own = [
    tile(say("A new game", "新しいゲーム"), say("A few lines to start from.", "数行のひな形から始めます。"), async () =>
      freshState("playground.game", BLANK),
    ),
    edited && tile(say("Your last edit", "最後に編集したゲーム"), edited.game.trim().slice(0, 80), async () => edited),
  ];
  fill(byId("gallery-list", HTMLElement), [
    h("h2", "", say("The five studies", "5 つの研究")),
    h("div", "tiles", ...tiles.slice(0, studies)),
    h("h2", "", say("Your own", "自分のゲーム")),
    h("div", "tiles", ...own),
    h("h2", "", say("More examples", "その他の例")),
    h("div", "tiles", ...tiles.slice(studies)),
  ]);
  dialog.showModal();
  tiles[0]?.focus();
}
