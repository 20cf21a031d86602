/** The board's picture: geometry and SVG, with no input and no rules. */

import { fill, svg } from "../site/dom.js";

/** @import { Disk, Position, Spec } from "./rules.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {"mini" | "usual" | "large"} Scale A board that is played on is large. */

const TRAVEL_MS = 110;
// pictures.py has the same colours.
const STACK_HUES = [205, 22, 145, 290, 48];
const [SMALLEST_HUE, LARGEST_HUE] = [22, 212];
const CONFETTI = 36;
const NARROWEST_TOWER = 52;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let drawings = 0;

const shift = (/** @type {Point} */ { x, y }) => `translate(${x}px, ${y}px)`;

/** @param {Spec} spec */
export const hasLanes = (spec) => spec.lanes[0].length < spec.towers;

/** The height that a board aims for. @param {number} width @param {Scale} scale */
function heightFor(width, scale) {
  if (scale === "mini") return width * 0.36;
  if (innerHeight < 500) return innerHeight * 0.7; // A phone held sideways.
  const least = scale === "large" ? innerHeight * 0.46 : 250;
  return Math.max(Math.min(width * 0.52, innerHeight * 0.55), least);
}

/** @param {Spec} spec @param {number} width @param {Scale} scale */
function measure(spec, width, scale) {
  const mini = scale === "mini";
  const rows = mini ? 1 : Math.ceil(spec.towers / Math.floor(width / NARROWEST_TOWER));
  const columns = Math.ceil(spec.towers / rows);
  const cell = width / columns;
  const capacity = spec.disks * (spec.equal_sizes ? spec.stacks : 1);
  const foot = mini ? 6 : hasLanes(spec) ? 54 : 38;
  const tallest = Math.min(heightFor(width, scale) / Math.sqrt(rows), (innerHeight * 0.78) / rows);
  const thickest = { mini: 14, usual: Math.min(cell * 0.26, 42), large: Math.min(cell * 0.42, 58) }[scale];
  const disk = Math.min(Math.max(tallest - foot - 8, 20) / (capacity + (mini ? 0.7 : 1.9)), thickest);
  const headroom = mini ? 2 : Math.max(disk * 1.4, 18); // For a lifted disk.
  const peg = Math.max(disk * (capacity + 0.5), scale === "large" ? tallest - foot - headroom : 0);
  const row = foot + peg + headroom;
  return { columns, cell, foot, disk, peg, row, height: row * rows };
}

/** @param {SVGElement} canvas @param {Spec} spec @param {number} width @param {Scale} scale */
export function createDrawing(canvas, spec, width, scale) {
  const size = measure(spec, width, scale);
  const mini = scale === "mini";
  const id = `board-${(drawings += 1)}`;
  const hue = (/** @type {Disk} */ [length, stack]) =>
    spec.stacks > 1 || spec.shades > 1
      ? STACK_HUES[stack - 1]
      : SMALLEST_HUE + ((LARGEST_HUE - SMALLEST_HUE) * (length - 1)) / Math.max(spec.disks - 1, 1);
  const narrowest = Math.max(0.62 - 0.045 * spec.disks, 0.28);
  const widthOf = (/** @type {number} */ length) =>
    size.cell * (narrowest + ((0.94 - narrowest) * (length - 1)) / Math.max(spec.disks - 1, 1));

  /** The middle of a tower's base. @param {number} tower @returns {Point} */
  const baseOf = (tower) => ({
    x: (((tower - 1) % size.columns) + 0.5) * size.cell,
    y: Math.ceil(tower / size.columns) * size.row - size.foot,
  });
  /** @param {number} tower @param {number} height @returns {Point} */
  const placeOf = (tower, height) => ({
    x: baseOf(tower).x,
    y: baseOf(tower).y - (height + 0.5) * size.disk,
  });
  /** @param {number} tower @returns {Point} */
  const above = (tower) => ({ x: baseOf(tower).x, y: baseOf(tower).y - size.peg - size.disk * 0.8 });

  /** @param {number} length @param {string} name */
  function slab(length, name) {
    const height = size.disk * (size.disk > 5 ? 0.92 : 1);
    return svg("rect", {
      class: name,
      x: -widthOf(length) / 2,
      y: -height / 2,
      width: widthOf(length),
      height,
      rx: Math.min(height * 0.42, 16),
    });
  }

  /** @template {SVGElement} T @param {T} element @param {Disk} disk */
  function tinted(element, disk) {
    element.style.setProperty("--hue", String(hue(disk)));
    // Greens look far brighter than other hues, so they are toned down.
    element.style.setProperty("--green", String(Math.max(1 - Math.abs(hue(disk) - 130) / 90, 0)));
    return element;
  }

  /** @param {number} tower */
  function drawTower(tower) {
    const { x, y } = baseOf(tower);
    const goal = spec.goal[tower - 1];
    const thickness = Math.min(Math.max(size.cell * 0.035, 2), 9);
    const lanes = spec.lanes.flatMap((lane, index) => (lane.includes(tower) ? [index + 1] : []));
    const arrows = {
      linear: "↔",
      clockwise: tower < spec.towers ? "→" : "↩",
      counterclockwise: tower > 1 ? "←" : "↪",
    };
    const arrow = /** @type {Record<string, string>} */ (arrows)[spec.restriction];
    const isLineEnd = spec.restriction === "linear" && tower === spec.towers && spec.stacks === 1;
    const side = spec.restriction === "counterclockwise" ? -1 : 1;
    const aim = !goal.length ? "" : spec.stacks > 1 ? ` ⚑${goal[0][1]}` : size.cell > 90 ? " · goal" : " ⚑";
    return svg(
      "g",
      { transform: `translate(${x} ${y})` },
      svg("rect", {
        class: "peg",
        x: -thickness / 2,
        y: -size.peg,
        width: thickness,
        height: size.peg + 2,
        rx: thickness / 2,
      }),
      svg("rect", {
        class: goal.length ? "peg goal" : "peg",
        x: -size.cell * 0.48,
        y: 1,
        width: size.cell * 0.96,
        height: mini ? 3 : 6,
        rx: 3,
      }),
      ...(mini
        ? []
        : [
            ...goal.map((disk, height) =>
              tinted(
                svg(
                  "g",
                  { transform: `translate(0 ${-(height + 0.5) * size.disk})` },
                  slab(disk[0], "outline"),
                ),
                disk,
              ),
            ),
            svg(
              "text",
              { class: goal.length ? "label goal" : "label", y: 27 },
              `${spec.stars.includes(tower) ? "★ " : ""}${tower}${aim}`,
            ),
            arrow &&
              !isLineEnd &&
              svg(
                "text",
                { class: "label", x: side * (size.cell / 2 - (/[↩↪]/.test(arrow) ? 10 : 0)), y: 27 },
                arrow,
              ),
            ...(hasLanes(spec) ? lanes : []).map((stack, index) => {
              const step = Math.min(20, (size.cell * 0.9) / lanes.length);
              const badge = [
                svg("circle", { class: "body", r: Math.min(8, step / 2) }),
                svg("text", { "font-size": 11 }, stack),
              ];
              return tinted(
                svg(
                  "g",
                  { class: "disk", transform: `translate(${(index - (lanes.length - 1) / 2) * step} 44)` },
                  ...badge,
                ),
                [1, stack, 1],
              );
            }),
          ]),
    );
  }

  /** @param {Disk} disk */
  function drawDisk(disk) {
    const [length, stack] = disk;
    const text = spec.stacks > 1 ? `${length}${"₁₂₃₄₅"[stack - 1]}` : length;
    const label =
      !mini && size.disk >= 11 && svg("text", { "font-size": Math.min(size.disk * 0.58, 20) }, text);
    const pattern = slab(length, "pattern");
    const element = tinted(
      svg("g", { class: "disk" }, slab(length, "body"), spec.shades > 1 && pattern, label),
      disk,
    );
    return { element, pattern, at: { x: 0, y: 0 }, tower: 0, shade: 0 };
  }

  const disks = new Map(spec.goal.flat().map((disk) => [disk[0] * 8 + disk[1], drawDisk(disk)]));
  const tile = { width: 8, height: 8, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
  canvas.setAttribute("viewBox", `0 0 ${width} ${size.height}`);
  fill(
    canvas,
    svg("pattern", { id: `${id}-2`, ...tile }, svg("rect", { width: 3, height: 8 })),
    svg("pattern", { id: `${id}-3`, ...tile }, svg("circle", { cx: 4, cy: 4, r: 1.7 })),
    ...spec.goal.map((_, index) => drawTower(index + 1)),
    ...[...disks.values()].map((disk) => disk.element),
  );

  return {
    /** The part of the board that belongs to a tower. @param {number} tower */
    boxOf: (tower) => ({
      left: baseOf(tower).x - size.cell / 2,
      top: baseOf(tower).y + size.foot - size.row,
      width: size.cell,
      height: size.row,
    }),

    /** The disks hop in a wave, and confetti rises from each finished tower. @param {Position} position */
    celebrate(position) {
      if (calm.matches) return;
      const towers = position.flatMap((tower, index) => (tower.length ? [index + 1] : []));
      for (const tower of towers) {
        for (const [height, [length, stack]] of position[tower - 1].entries()) {
          const at = placeOf(tower, height);
          const lift = (size.disk * (height + 1)) / position[tower - 1].length;
          const frames = [at, { x: at.x, y: at.y - lift }, at].map((point) => ({ transform: shift(point) }));
          const timing = { duration: 420, delay: TRAVEL_MS, easing: "ease-in-out" };
          disks.get(length * 8 + stack)?.element.animate(frames, timing);
        }
      }
      for (let count = 0; count < CONFETTI; count++) {
        const tower = towers[count % towers.length];
        toss(canvas, placeOf(tower, position[tower - 1].length), Math.min(size.cell, size.row) * 0.8);
      }
    },

    /**
     * @param {Position} position
     * @param {number} lifted The tower whose top disk is in the air, or 0.
     * @param {Point | null} dragged Where the pointer holds it.
     * @param {boolean} glides
     */
    draw(position, lifted, dragged, glides) {
      canvas.classList.toggle(
        "hidden-start",
        position.every((tower) => !tower.length),
      );
      for (const [index, tower] of position.entries()) {
        for (const [height, [length, stack, shade]] of tower.entries()) {
          const disk = disks.get(length * 8 + stack);
          if (!disk) continue;
          const isLifted = lifted === index + 1 && height === tower.length - 1;
          const to = isLifted ? (dragged ?? above(lifted)) : placeOf(index + 1, height);
          if (disk.shade !== shade) {
            disk.element.dataset.shade = String((disk.shade = shade));
            disk.pattern.setAttribute("fill", shade > 1 ? `url(#${id}-${shade})` : "none");
          }
          if (to.x === disk.at.x && to.y === disk.at.y) continue;
          disk.element.style.transform = shift(to);
          for (const running of disk.element.getAnimations()) running.cancel();
          if (glides && disk.tower && !dragged && !calm.matches) {
            const rises = disk.at.x === baseOf(disk.tower).x && disk.at.y > above(disk.tower).y;
            const over =
              disk.tower === index + 1 ? [] : [...(rises ? [above(disk.tower)] : []), above(index + 1)];
            const frames = [disk.at, ...over, to].map((point) => ({ transform: shift(point) }));
            // Begun a frame in, so that the very next picture shows the disk on its way.
            disk.element.animate(frames, {
              duration: over.length ? TRAVEL_MS : TRAVEL_MS / 2,
              delay: -16,
              easing: "ease-out",
            });
          }
          Object.assign(disk, { at: to, tower: index + 1 });
        }
      }
    },
  };
}

/** One scrap of confetti. @param {SVGElement} canvas @param {Point} from @param {number} reach */
function toss(canvas, from, reach) {
  const scrap = svg("rect", { class: "confetti", width: 9, height: 5, rx: 1 });
  const [across, up] = [(Math.random() * 2 - 1) * reach, (0.2 + Math.random() * 0.5) * reach];
  const frames = [0, 0.25, 0.5, 0.75, 1].map((time) => {
    const at = { x: from.x + across * time, y: from.y + up * (6 * time - 5) * time };
    return { transform: `${shift(at)} rotate(${time * across * 8}deg)`, opacity: time < 1 ? 1 : 0 };
  });
  scrap.style.setProperty("--hue", String(Math.random() * 360));
  canvas.append(scrap);
  scrap.animate(frames, { duration: 900 + Math.random() * 500, delay: TRAVEL_MS }).onfinish = () =>
    scrap.remove();
}
