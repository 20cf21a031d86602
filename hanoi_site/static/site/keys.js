/** Keys that act on the whole page. */

/** In lower case. A letter of another alphabet counts as the Latin one in its place. @param {KeyboardEvent} event */
export function keyOf({ key, code }) {
  const isForeign = key.length === 1 && key > "~" && code.startsWith("Key");
  return (isForeign ? code.slice("Key".length) : key).toLowerCase();
}

/** @param {KeyboardEvent} event @param {string} selector */
const isIn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/** Whether a key press is for the page, not for a text box or the browser. @param {KeyboardEvent} event */
export function isForPage(event) {
  const isTyping = isIn(
    event,
    "input:not([type=checkbox], [type=range]), textarea, select, [role=dialog], [data-takes-keys]",
  );
  const movesSlider = isIn(event, "[type=range]") && event.key.startsWith("Arrow");
  return !(isTyping || movesSlider || event.ctrlKey || event.metaKey || event.altKey);
}

/** @param {Record<string, () => void>} actions By key, in lower case. */
export function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const action = actions[keyOf(event)];
    const pressesControl = event.key === " " && isIn(event, "button, a, summary, [type=checkbox]");
    if (action && isForPage(event) && !pressesControl && !event.defaultPrevented) {
      event.preventDefault();
      action();
    }
  });
}
