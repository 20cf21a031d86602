/** Small helpers for pages. Text always goes in as text. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function is a listener for the event of that name.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** What the template put in a `json_script`. @param {string} id @returns {any} */
export const pageData = (id) => JSON.parse(byId(id).textContent ?? "");

/** @param {number} ms */
export function clock(ms) {
  const hundredths = Math.floor(Math.max(ms, 0) / 10);
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${Math.floor(hundredths / 6000)}:${two(Math.floor(hundredths / 100) % 60)}.${two(hundredths % 100)}`;
}

/** @param {number | bigint} number */
export const commas = (number) => number.toLocaleString("en");

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Refusal extends Error {
  /** @param {string} message @param {string} [code] */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/**
 * Rejects with the server's own words when it refuses.
 * @param {string} url @param {BodyInit} [body] @returns {Promise<any>}
 */
export async function post(url, body) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  const headers = { "X-CSRFToken": token, Accept: "application/json" };
  const response = await fetch(url, { method: "POST", body, headers }).catch(() => null);
  if (!response) throw new Error("The server can't be reached. Check your connection.");
  const answer = response.status === 204 ? null : await response.json().catch(() => null);
  if (!response.ok)
    throw new Refusal(answer?.message ?? `The server answered ${response.status}.`, answer?.code);
  return answer;
}

/** Whether a key press is for the page, not for a text box or the browser. @param {KeyboardEvent} event */
export function isForPage(event) {
  const isTyping =
    event.target instanceof Element &&
    event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  return !(isTyping || event.ctrlKey || event.metaKey || event.altKey);
}

/** @param {Record<string, () => void>} actions By key, in lower case. */
export function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    const pressesControl =
      event.key === " " &&
      event.target instanceof Element &&
      event.target.closest("button, a, summary, input");
    if (action && isForPage(event) && !pressesControl && !event.defaultPrevented) {
      event.preventDefault();
      action();
    }
  });
}

/** @param {string} text @param {HTMLElement} button */
export async function copy(text, button) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    // A classroom server on plain HTTP has no clipboard API.
    const box = /** @type {HTMLTextAreaElement} */ (html("textarea", { class: "visually-hidden" }, text));
    document.body.append(box);
    box.select();
    document.execCommand("copy");
    box.remove();
  }
  button.dataset.label ??= button.textContent ?? "";
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label ?? ""), 1500);
}
