/** Every position of a three-tower puzzle, as the Sierpiński triangle, with a run drawn on it. */

import { fill, svg } from "../site/dom.js";
import { applyMove, copyOf } from "./rules.js";

/** @import { Move, Position, Spec } from "./rules.js" */

const CORNERS = [
  [10, 340],
  [200, 10],
  [390, 340],
];

/** @param {number[]} places Each disk's tower from 0, largest disk first. */
function pointOf(places) {
  const point = [0, 0];
  let cornerOf = [0, 1, 2];
  for (const [depth, tower] of places.entries()) {
    const corner = cornerOf[tower];
    for (const axis of [0, 1])
      point[axis] += (CORNERS[corner][axis] * 2 ** (places.length - 1 - depth)) / (2 ** places.length - 1);
    // Each smaller triangle is mirrored about its own corner, which is what makes neighbours touch.
    cornerOf = cornerOf.map((other) => (other === corner ? other : 3 - other - corner));
  }
  return point.map((value) => value.toFixed(1)).join(" ");
}

/** @param {Spec} spec @param {Position} position */
function pointAt(spec, position) {
  /** @type {number[]} */
  const places = [];
  position.forEach((tower, index) => tower.forEach(([size]) => (places[spec.disks - size] = index)));
  return pointOf(places);
}

/** @param {Spec} spec @param {Move[]} moves */
function pathOf(spec, moves) {
  const position = copyOf(spec.start ?? []);
  return [
    pointAt(spec, position),
    ...moves.map((move) => (applyMove(spec, position, ...move), pointAt(spec, position))),
  ];
}

/** The moves of each disk, with the smaller ones out of its way. @param {number} disks @param {number[]} larger @returns {string[]} */
function edges(disks, larger = []) {
  if (larger.length === disks) return [];
  return [0, 1, 2].flatMap((spare) => {
    const smaller = Array(disks - larger.length - 1).fill(spare);
    const [from, to] = [1, 2].map((step) => pointOf([...larger, (spare + step) % 3, ...smaller]));
    return [`M${from}L${to}`, ...edges(disks, [...larger, spare])];
  });
}

/** @param {HTMLElement} element @param {import("./timeline.js").Timeline} timeline @param {Move[]} best */
export function drawGraph(element, timeline, best) {
  const { spec } = timeline;
  const run = pathOf(
    spec,
    Array.from({ length: timeline.length }, (_, index) => timeline.move(index + 1)),
  );
  const here = svg("circle", { class: "here", r: 5, transform: `translate(${run[0]})` });
  fill(
    element,
    svg(
      "svg",
      {
        class: "graph",
        viewBox: "0 0 400 350",
        role: "img",
        "aria-label": "The run and a shortest path, on the graph of all positions",
      },
      svg("path", { class: "edges", d: edges(spec.disks).join("") }),
      svg("path", { class: "best", d: `M${pathOf(spec, best).join("L")}` }),
      svg("path", { class: "run", d: `M${run.join("L")}` }),
      here,
    ),
  );
  return {
    pointAt: (/** @type {number} */ moves) => here.setAttribute("transform", `translate(${run[moves]})`),
  };
}
