/** Starts the page, and wires its buttons. */

/** @import { State } from "../../../../../types/page.js" */

import { failure, unreachable } from "./api.js";
import { byId } from "./dom.js";
import { example, showGallery } from "./gallery.js";
import { linkTo, openLink, toBase64 } from "./link.js";
import { Playground, tabs } from "./playground.js";
import { loadDraft } from "./state.js";
import { downloads } from "./status.js";
import { keep, recall } from "./stored.js";
import { labelPage, say, switchLanguage } from "./words.js";

/** In Base64 and beside the game, this fills the server's limit on a request. */
const TABLE_BYTES = 2_500_000;

const page = new Playground();
const dark = matchMedia("(prefers-color-scheme: dark)");

/**
 * @param {string} id
 * @param {() => unknown} action
 */
function onClick(id, action) {
  byId(id, HTMLElement).onclick = action;
}

/** @param {string} [theme] */
function applyTheme(theme = recall("theme") ?? (dark.matches ? "dark" : "light")) {
  document.documentElement.dataset.theme = theme;
  page.results.charts.paint();
}

/** @param {Promise<State>} state */
async function open(state) {
  try {
    page.open(await state);
    page.change({});
  } catch {
    page.results.fail(unreachable());
  }
}

/** A link's game leaves the draft alone until something is changed. */
async function start() {
  if (!location.hash.startsWith("#v=")) {
    return open(Promise.resolve(loadDraft("draft") ?? example("old-maid-duel")));
  }
  try {
    page.open(await openLink(location.hash));
  } catch (error) {
    const hint = say("Ask for the link again, or open an example.", "リンクをもう一度もらうか、例を開いてください。");
    page.results.fail({ ...failure(error instanceof Error ? error.message : "", hint), kind: "wrong_call" });
  }
}

async function share() {
  const link = byId("link", HTMLInputElement);
  link.value = await linkTo(page.state);
  byId("sharing", HTMLDialogElement).showModal();
  link.focus();
  link.select();
  const copied = byId("copied", HTMLElement);
  try {
    await navigator.clipboard.writeText(link.value);
    copied.textContent = say("It is copied.", "コピーしました。");
  } catch {
    // Browsers keep the clipboard from a page that another machine serves.
    copied.textContent = say("Copy it from the box.", "上の欄からコピーしてください。");
  }
}

/** @param {File[]} files */
async function addTables(files) {
  const large = files.find((file) => file.size > TABLE_BYTES);
  if (large) {
    const message = say(`${large.name} is larger than 2.5 MB`, `${large.name} は 2.5 MB を超えています`);
    page.results.fail(failure(message, say("Use the command line for it.", "コマンドラインを使ってください。")));
    return;
  }
  const read = files.map(async (file) => [file.name, toBase64(new Uint8Array(await file.arrayBuffer()))]);
  page.change({ tables: { ...page.state.tables, ...Object.fromEntries(await Promise.all(read)) } });
}

function wireTabs() {
  tabs.forEach((tab, i) => {
    tab.onclick = () => page.change({ view: tab.id.replace("tab-", "") });
    tab.onkeydown = (event) => {
      const to = { ArrowLeft: i - 1, ArrowRight: (i + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (to !== undefined) {
        event.preventDefault();
        tabs.at(to)?.focus();
        tabs.at(to)?.click();
      }
    };
  });
}

function wireButtons() {
  const picker = byId("table-file", HTMLInputElement);
  picker.onchange = async () => {
    await addTables([...(picker.files ?? [])]);
    picker.value = "";
  };
  onClick("add-table", () => picker.click());
  onClick("examples", () => showGallery(open).catch(() => page.results.fail(unreachable())));
  onClick("share", share);
  onClick("cancel", () => page.cancel());
  onClick("again", () => page.refresh());
  onClick("language", () => {
    switchLanguage();
    page.redraw();
  });
  onClick("theme", () => {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    keep("theme", theme);
    applyTheme(theme);
  });
  for (const button of downloads) {
    button.onclick = () => button.ariaDisabled === "true" || page.download(button.value);
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
}

dark.onchange = () => applyTheme();
addEventListener("hashchange", start);
applyTheme();
labelPage();
wireTabs();
wireButtons();
start();
