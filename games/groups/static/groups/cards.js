/** The page of sign-in cards. */

import { byId } from "../site/dom.js";

byId("print").addEventListener("click", () => window.print());
// A browser may keep a page whole for its Back button, whatever the headers say.
window.addEventListener("pagehide", () => document.querySelector(".sign-in-cards")?.remove());
