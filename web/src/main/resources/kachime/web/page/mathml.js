/** Sets a formula of the game language as mathematics. */

/** @typedef {{ node: Element, bare?: Element }} Part `bare` is the same without its outer brackets */

/**
 * @param {string} tag
 * @param {...(Element | string)} children
 */
function m(tag, ...children) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

class Reader {
  #tokens;
  #at = 0;

  /** @param {string} text */
  constructor(text) {
    this.#tokens = text.match(/\*\*|\/\/|[\p{L}\p{N}_.]+|\S/gu) ?? [];
  }

  whole() {
    const { node } = this.#sum();
    if (this.#at < this.#tokens.length) {
      throw new SyntaxError("not arithmetic");
    }
    return node;
  }

  /** @param {...string} signs */
  #take(...signs) {
    return signs.includes(this.#tokens[this.#at] ?? "") ? this.#tokens[this.#at++] : undefined;
  }

  /** @returns {Part} */
  #sum() {
    let left = this.#product();
    for (let sign = this.#take("+", "-"); sign; sign = this.#take("+", "-")) {
      left = { node: m("mrow", left.node, m("mo", sign.replace("-", "−")), this.#product().node) };
    }
    return left;
  }

  /** @returns {Part} */
  #product() {
    let left = this.#power();
    for (let sign = this.#take("*", "/"); sign; sign = this.#take("*", "/")) {
      // Before a digit or a minus, or between words, a product needs its sign.
      const dot = /^(?:[\d-]|.{2})/u.test(this.#tokens[this.#at] ?? "") ? "⋅" : "\u2062";
      const right = this.#power();
      left = {
        node:
          sign === "/"
            ? m("mfrac", left.bare ?? left.node, right.bare ?? right.node)
            : m("mrow", left.node, m("mo", dot), right.node),
      };
    }
    return left;
  }

  /** @returns {Part} */
  #power() {
    if (this.#take("-")) {
      return { node: m("mrow", m("mo", "−"), this.#power().node) };
    }
    const base = this.#atom();
    const exponent = this.#take("**") && this.#power();
    return exponent ? { node: m("msup", base.node, exponent.bare ?? exponent.node) } : base;
  }

  /** @returns {Part} */
  #atom() {
    const token = this.#tokens[this.#at++] ?? "";
    if (token === "(") {
      const { node } = this.#sum();
      if (this.#take(")")) {
        return {
          node: m("mrow", m("mo", "("), /** @type {Element} */ (node.cloneNode(true)), m("mo", ")")),
          bare: node,
        };
      }
    } else if (/^[\p{L}\p{N}_]/u.test(token)) {
      return { node: m(/^\d/.test(token) ? "mn" : "mi", token) };
    }
    throw new SyntaxError("not arithmetic");
  }
}

/**
 * Gives null if the formula holds more than arithmetic.
 * @param {string} name
 * @param {string} formula
 */
export function equation(name, formula) {
  try {
    const math = m("math", m("mi", name), m("mo", "="), new Reader(formula).whole());
    math.setAttribute("displaystyle", "true");
    return math;
  } catch {
    return null;
  }
}
