/** The trainer's panel for choosing keys. */

import { bind, keyFor, resetKeys } from "../play/keymap.js";
import { byId, fill, html, inputById, preference } from "../site/dom.js";
import { keyOf } from "../site/keys.js";

const TAKEN = ["r", "p", "?", " "];

export const isOneKey = () => inputById("one-key").checked;

/** @param {number} towers */
export function showKeySettings(towers) {
  const numbers = Array.from({ length: towers }, (_, index) => index + 1);
  const pairs = numbers.flatMap((high) => numbers.slice(0, high - 1).map((low) => `${low}-${high}`));
  const draw = () => {
    fill(byId("tower-keys"), ...numbers.map((tower) => keyButton(String(tower), `Tower ${tower}`, draw)));
    fill(byId("pair-keys"), ...pairs.map((pair) => keyButton(pair, pair.replace("-", " ↔ "), draw)));
    byId("pair-keys").hidden = !isOneKey();
  };
  inputById("one-key").checked = preference("one key") === "on";
  byId("one-key").addEventListener("change", () => {
    preference("one key", isOneKey() ? "on" : "off");
    byId("one-key").blur(); // Or Space would untick it again, and not start a run.
    draw();
  });
  byId("reset-keys").addEventListener("click", () => {
    resetKeys();
    draw();
  });
  draw();
}

/** @param {string} action @param {string} name @param {() => void} onChange */
function keyButton(action, name, onChange) {
  const label = keyFor(action)?.label ?? (action.includes("-") ? "none" : action);
  const shown = html("code", {}, label);
  const button = html("button", { class: "button small", "data-action": action }, name, shown);
  /** @param {boolean} isListening */
  function listen(isListening) {
    button.toggleAttribute("data-takes-keys", isListening);
    shown.textContent = isListening ? "press a key" : label;
    byId("key-note").textContent = "";
  }
  button.addEventListener("click", () => {
    button.focus(); // Safari does not.
    listen(true);
  });
  button.addEventListener("blur", () => listen(false));
  button.addEventListener("keydown", (event) => {
    if (!button.hasAttribute("data-takes-keys") || event.key === "Tab") return;
    event.preventDefault();
    if (event.key === "Escape") return listen(false);
    if (event.key.length > 1 || TAKEN.includes(keyOf(event))) {
      byId("key-note").textContent = "That key has another job. Choose a letter, a digit or a sign.";
      return;
    }
    bind(action, { code: event.code, label: event.key.toUpperCase() });
    onChange();
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-action="${action}"]`))?.focus();
  });
  return button;
}
