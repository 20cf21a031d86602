/** The one board: an element and a config in, a small API and move callbacks out. */

import { fill, html, svg } from "../site/dom.js";
import { isForPage, keyOf } from "../site/keys.js";
import { sound } from "../site/sound.js";
import { createDrawing, hasLanes } from "./drawing.js";
import { nearMiss } from "./hints.js";
import { towersFor } from "./keymap.js";
import { applyMove, copyOf, refusal, topOf } from "./rules.js";

/** @import { Disk, Position, Spec } from "./rules.js" */
/** @typedef {ReturnType<typeof createBoard>} Board */

const DRAG_PIXELS = 8;
const MOST_DISKS_SAID = 12;

/**
 * @param {HTMLElement} element
 * @param {object} config
 * @param {Spec} config.spec
 * @param {boolean} [config.playable] Whether it ever takes input.
 * @param {boolean} [config.mini]
 * @param {boolean} [config.free] Disks go anywhere and keep their shade: for setting up a position.
 * @param {() => boolean} [config.takesPairs] Whether one key plays between a pair of towers.
 * @param {(from: number, to: number) => void} [config.onMove]
 * @param {(from: number, to: number) => string | undefined} [config.objection] A reason to refuse a legal move.
 * @param {(tower: number) => boolean} [config.onTower] Returns true to keep a press for itself.
 */
export function createBoard(
  element,
  { spec, playable = false, mini = false, free = false, takesPairs, onMove, objection, onTower },
) {
  let position = copyOf(spec.start ?? spec.goal.map(() => []));
  let [isActive, lifted, frame, glides, width] = [playable, 0, 0, false, 0];
  /** @type {{x: number, y: number} | null} */
  let dragged = null;
  /** @type {ReturnType<typeof createDrawing> | undefined} */
  let drawing;

  const canvas = svg("svg", playable ? { "aria-hidden": "true" } : { role: "img" });
  const buttons = playable
    ? spec.goal.map((goal, index) =>
        html("button", {
          class: goal.length ? "tower goal" : "tower",
          type: "button",
          "aria-disabled": "false",
          "data-tower": index + 1,
        }),
      )
    : [];
  const surface = html("div", { class: "surface" }, ...buttons, canvas);
  const note = html("p", { class: "note" });
  const voice = html("p", { class: "visually-hidden", role: "status", "data-voice": true });
  const listening = new AbortController();
  const { signal } = listening;
  element.classList.add("board");
  fill(element, surface, !mini && legend(spec), playable && note, playable && voice);

  /** @param {Disk} disk */
  const nameOf = ([size, stack, shade]) =>
    `${size}${spec.stacks > 1 ? ` of stack ${stack}` : ""}${spec.shades > 1 ? ` in shade ${shade}` : ""}`;
  /** @param {number} index */
  const sayTower = (index) => `Tower ${index + 1}: ${position[index].map(nameOf).join(", ") || "empty"}.`;
  const sayPosition = () => position.map((_, index) => sayTower(index)).join(" ");

  function draw() {
    frame = 0;
    drawing?.draw(position, lifted, dragged, glides);
    if (!playable) canvas.setAttribute("aria-label", sayPosition());
    for (const [index, button] of buttons.entries()) {
      button.setAttribute("aria-label", sayTower(index));
      button.setAttribute("aria-pressed", String(lifted === index + 1));
    }
  }

  /** @param {boolean} smoothly */
  function redraw(smoothly) {
    glides = smoothly;
    frame ||= requestAnimationFrame(draw);
  }

  function layOut() {
    if (!surface.clientWidth || surface.clientWidth === width) return;
    width = surface.clientWidth;
    drawing = createDrawing(canvas, spec, width, mini ? "mini" : playable && !free ? "large" : "usual");
    for (const [index, button] of buttons.entries()) {
      for (const [side, pixels] of Object.entries(drawing.boxOf(index + 1)))
        button.style.setProperty(side, `${pixels}px`);
    }
    glides = false;
    draw();
  }

  /** Shown under the board, and spoken. @param {string} text @param {string} tone */
  function say(text, tone = "") {
    note.textContent = voice.textContent = text;
    note.className = `note ${tone}`;
  }

  /** @param {number} tower */
  function press(tower) {
    if (onTower?.(tower) || !isActive || tower > spec.towers) return;
    const [from, top] = [lifted, topOf(position[(lifted || tower) - 1])];
    lifted = 0;
    redraw(true);
    if (!top) return refuse(tower, `Tower ${tower} is empty.`);
    if (!from) {
      lifted = tower;
      voice.textContent = `Lifted disk ${nameOf(top)} from tower ${tower}.`;
    } else if (from === tower) {
      voice.textContent = "Put back.";
    } else {
      const reason = free
        ? undefined
        : (refusal(spec, position, from, tower)?.message ?? objection?.(from, tower));
      if (reason) return refuse(tower, reason);
      applyMove(spec, position, from, tower, free ? 0 : 1);
      const hint = free ? "" : nearMiss(spec, position);
      board.point();
      say(hint, "warn");
      const whole = spec.disks * spec.stacks <= MOST_DISKS_SAID ? sayPosition() : "";
      voice.textContent = `Disk ${top[0]} to tower ${tower}. ${whole} ${hint}`;
      sound("move");
      onMove?.(from, tower);
    }
  }

  /** The smaller top disk moves. Where the two are equal, the first tower's does. @param {number[]} pair */
  function playBetween(pair) {
    if (Math.max(...pair) > spec.towers) return;
    const [one, other] = pair.map((tower) => topOf(position[tower - 1])?.[0] ?? Infinity);
    const [from, to] = one <= other ? pair : [pair[1], pair[0]];
    lifted = 0;
    press(from);
    if (lifted) press(to);
  }

  /** @param {number} tower @param {string} reason */
  function refuse(tower, reason) {
    say(reason, "bad");
    sound("refuse");
    buttons[tower - 1].animate([{ background: "#e5484d38" }, {}], 450);
  }

  /** @param {PointerEvent} event */
  function towerUnder({ clientX, clientY }) {
    const boxes = buttons.map((button) => button.getBoundingClientRect());
    return (
      1 +
      boxes.findIndex(
        (box) =>
          clientX >= box.left && clientX < box.right && clientY >= box.top - 30 && clientY < box.bottom,
      )
    );
  }

  /** A press lifts at once. Letting go over another tower drops the disk; a tap leaves it in the air. @param {PointerEvent} down */
  function grab(down) {
    const from = towerUnder(down);
    if (down.button || !from) return;
    press(from);
    if (lifted !== from) return;
    const gesture = new AbortController();
    const until = { signal: gesture.signal };
    signal.addEventListener("abort", () => gesture.abort(), until);
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      if (!dragged && Math.hypot(clientX - down.clientX, clientY - down.clientY) < DRAG_PIXELS) return;
      const box = surface.getBoundingClientRect();
      dragged = {
        x: Math.min(Math.max(clientX - box.left, 0), box.width),
        y: Math.min(Math.max(clientY - box.top, 0), box.height),
      };
      redraw(false);
    };
    /** @param {PointerEvent} up */
    const release = (up) => {
      gesture.abort();
      const to = up.type === "pointerup" ? towerUnder(up) : 0;
      if (dragged && lifted && to !== from) press(to || from);
      dragged = null;
      redraw(true);
    };
    addEventListener("pointermove", follow, until);
    addEventListener("pointerup", release, until);
    addEventListener("pointercancel", release, until);
  }

  /** @param {KeyboardEvent} event */
  function type(event) {
    if (!isForPage(event) || event.repeat) return;
    const towers = towersFor(event);
    const focused = buttons.findIndex((button) => button === document.activeElement);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (towers.length === 1) press(towers[0]);
    else if (towers.length && takesPairs?.()) playBetween(event.shiftKey ? towers.reverse() : towers);
    else if (step) buttons[focused < 0 ? 0 : (focused + step + buttons.length) % buttons.length].focus();
    else if (event.key === "Escape" && lifted) press(lifted);
    else if (keyOf(event) === "p") say(sayPosition());
    else return;
    event.preventDefault();
  }

  if (playable) {
    surface.addEventListener("pointerdown", grab, { signal });
    // A click without a pointer comes from the keyboard or a screen reader.
    buttons.forEach((button, index) =>
      button.addEventListener("click", (event) => event.detail || press(index + 1)),
    );
    // Captured, so that a key chosen for a tower is not also taken as one of the page's own.
    document.addEventListener("keydown", type, { signal, capture: true });
  }
  const watcher = new ResizeObserver(() => requestAnimationFrame(layOut));
  watcher.observe(surface);
  layOut();

  const board = {
    spec,
    say,
    sayPosition,
    /** Spoken only. @param {string} text */
    announce: (text) => void (voice.textContent = text),
    get note() {
      return note.textContent;
    },
    get position() {
      return position;
    },
    /** @param {Position} next @param {boolean} smoothly */
    show(next, smoothly = false) {
      if (JSON.stringify(next) !== JSON.stringify(position)) {
        lifted = 0;
        surface.classList.remove("won");
      }
      position = copyOf(next);
      redraw(smoothly);
    },
    /** A move known to be legal. @param {number} from @param {number} to @param {number} turn */
    play(from, to, turn = 1) {
      applyMove(spec, position, from, to, turn);
      lifted = 0;
      redraw(true);
    },
    /** Marks towers, as a hint does. @param {number[]} towers */
    point(...towers) {
      buttons.forEach((button, index) => button.classList.toggle("pointed", towers.includes(index + 1)));
    },
    /** The finished tower glows until another position is shown. */
    celebrate() {
      surface.classList.add("won");
      requestAnimationFrame(() => drawing?.celebrate(position));
    },
    /** @param {boolean} active */
    setActive(active) {
      isActive = active;
      for (const button of buttons) button.setAttribute("aria-disabled", String(!active));
      if (!active) lifted = 0;
      redraw(true);
    },
    destroy() {
      listening.abort();
      watcher.disconnect();
    },
  };
  return board;
}

/** @param {Spec} spec */
function legend(spec) {
  const looks = spec.shades > 1 ? ["plain", "striped", "dotted"].slice(0, spec.shades) : [];
  const parts = [
    ...looks.map((look, index) => `Shade ${index + 1} is ${look}`),
    ...(spec.stacks > 1 ? ["2₁ is disk 2 of stack 1", "⚑1 is where stack 1 must end"] : []),
    ...(hasLanes(spec) ? ["Dots show which stacks may use a tower"] : []),
  ];
  return parts.length > 0 && html("p", { class: "legend" }, parts.join(" · "));
}
