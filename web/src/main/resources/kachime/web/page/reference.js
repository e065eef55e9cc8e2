import { get } from "./api.js";
import { button, h } from "./dom.js";

/** @type {HTMLElement | null} */
let loaded = null;

/** The language reference. It is the package's own docs/language.md, and the only HTML that the page takes in. */
export async function reference() {
  if (!loaded) {
    const { body } = new DOMParser().parseFromString(await (await get("reference")).text(), "text/html");
    for (const link of body.querySelectorAll("a")) {
      link.replaceWith(follower(link, [...body.querySelectorAll("h2, h3")]));
    }
    for (const table of body.querySelectorAll("table")) {
      const scroller = h("div", "table");
      table.replaceWith(scroller);
      scroller.append(table);
    }
    loaded = h("article", { className: "card reference", lang: "en" }, ...body.childNodes);
  }
  return loaded;
}

/**
 * A link to a heading must not change the address, and one to another page of the docs has nowhere to go.
 * @param {HTMLAnchorElement} link
 * @param {Element[]} headings
 */
function follower(link, headings) {
  /** @param {Element} heading */
  const anchor = (heading) =>
    `#${heading.textContent
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-")}`;
  const target = headings.find((heading) => anchor(heading) === link.getAttribute("href"));
  return target
    ? button(link.textContent, () => target.scrollIntoView(), { className: "link" })
    : h("span", "", ...link.childNodes);
}
