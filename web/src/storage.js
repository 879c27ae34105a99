// Keeps the player's place in the browser, since a phone reloads a page that has been in the background.

/** @import { Saved } from "./types" */

/** Another format gets another key, so that an older copy of the page can never spoil it. */
const KEY = "arrowbot-1";

/** @type {Saved} */
export const saved = { following: null, editing: null };

/**
 * Throws if what is stored is damaged.
 * @returns {void}
 */
export function restore() {
  /** @type {string | null} */
  let text = null;
  try {
    text = localStorage.getItem(KEY);
  } catch {
    // The browser allows no storage. Saving will say so.
  }
  if (text) Object.assign(saved, JSON.parse(text));
}

/** @returns {boolean} Whether the browser took it. */
export function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
    return true;
  } catch {
    return false;
  }
}
