/** What every page has: theme, sound, key help and copy buttons. */

import { byId, copy, onKeys } from "./dom.js";
import { preference, sound } from "./sound.js";

const help = /** @type {HTMLDialogElement} */ (byId("key-help"));
const showSound = () => (byId("sound").textContent = `Sound ${preference("sound") === "on" ? "on" : "off"}`);

byId("theme").addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = preference("theme", isDark ? "light" : "dark") ?? "";
});
byId("sound").addEventListener("click", () => {
  preference("sound", preference("sound") === "on" ? "off" : "on");
  showSound();
  sound("move");
});
byId("show-keys").addEventListener("click", () => help.showModal());
onKeys({ "?": () => help.showModal() });
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.copy) copy(target.dataset.copy, target);
});
// A double click would send a form twice, and open two rooms.
document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (event.detail > 1 && button && button.type === "submit" && button.form) event.preventDefault();
});
showSound();
