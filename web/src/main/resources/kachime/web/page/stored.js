/** The browser's storage. Where it is full or turned off, the page works on without it. */

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`kachime.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {boolean} whether it was kept
 */
export function keep(key, value) {
  try {
    localStorage.setItem(`kachime.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
