/* eslint-disable compat/compat -- Where the browser has no full screen, the button is hidden. */

/** @param {HTMLElement} button */
export function offerFullScreen(button) {
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  );
}
