/** An event on a big screen. */

import { byId, post } from "../site/dom.js";
import { offerFullScreen } from "../races/full_screen.js";
import { isStale, loadAgain, setText, watchEvent } from "./watch.js";

/** Undefined until the first message. @type {string | null | undefined} */
let sequel;

watchEvent(
  "projector",
  (event) => {
    if (sequel === null && event.sequel) location.assign(`/events/${event.sequel.code}/projector/`);
    else if (isStale(event)) loadAgain();
    sequel = event.sequel?.code ?? null;
  },
  (text) => setText("problem", text),
);

// Without loading the page, which would leave the full screen at every row.
document.querySelector("[value='lift one']")?.addEventListener("click", (click) => {
  click.preventDefault();
  if (/** @type {MouseEvent} */ (click).detail > 1) return;
  const address = byId("controls").getAttribute("action") ?? "";
  post(address, new URLSearchParams({ action: "lift one" })).catch((error) =>
    setText("problem", error.message),
  );
});
offerFullScreen(byId("full-screen"));
