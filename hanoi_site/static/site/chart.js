import { commas, fill, svg } from "./dom.js";

const HEIGHT = 150;
const MARGIN = { left: 44, right: 8, top: 10, bottom: 22 };

/**
 * A line or bar chart of values by their number.
 * @param {HTMLElement} element
 * @param {object} chart
 * @param {string} chart.title
 * @param {number[]} chart.values
 * @param {number} [chart.first] The number of the first value.
 * @param {boolean} [chart.bars]
 * @param {boolean} [chart.fromZero]
 * @param {number[]} [chart.marks] Numbers to mark on the line.
 * @param {(number: number) => void} [chart.onPick]
 */
export function drawChart(
  element,
  { title, values, first = 1, bars = false, fromZero = bars, marks = [], onPick },
) {
  const width = Math.max(element.clientWidth, 240);
  const [low, high] = [fromZero ? 0 : Math.min(...values), Math.max(...values)];
  const last = first + values.length - 1;
  const step = (width - MARGIN.left - MARGIN.right) / values.length;
  const x = (/** @type {number} */ number) => MARGIN.left + (number - first + 0.5) * step;
  const y = (/** @type {number} */ value) =>
    HEIGHT - MARGIN.bottom - ((value - low) / (high - low || 1)) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const points = values.map((value, i) =>
    bars ? `M${x(first + i)} ${y(low)}V${y(value)}` : `${i ? "L" : "M"}${x(first + i)} ${y(value)}`,
  );
  const cursor = svg("line", { class: "cursor", y1: MARGIN.top, y2: y(low), visibility: "hidden" });
  /** @param {MouseEvent} event */
  const pick = (event) => {
    const box = element.getBoundingClientRect();
    onPick?.(Math.floor((((event.clientX - box.left) / box.width) * width - MARGIN.left) / step) + first);
  };
  const label = `${title}: from ${values[0]} to ${values[values.length - 1]}, at most ${high}`;
  fill(
    element,
    svg(
      "svg",
      { class: "chart", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": label, click: pick },
      ...[low, high].flatMap((value) => [
        svg("line", { class: "rule", x1: MARGIN.left, x2: width - MARGIN.right, y1: y(value), y2: y(value) }),
        svg(
          "text",
          { x: MARGIN.left - 6, y: y(value) + 4, "text-anchor": "end" },
          Number(value.toFixed(value < 10 ? 2 : 0)),
        ),
      ]),
      svg("text", { x: MARGIN.left, y: HEIGHT - 4 }, first),
      svg("text", { x: width - MARGIN.right, y: HEIGHT - 4, "text-anchor": "end" }, commas(last)),
      svg("path", {
        class: bars ? "bars" : "line",
        d: points.join(""),
        "stroke-width": bars && Math.max(step * 0.7, 0.5),
      }),
      ...marks.map((number) =>
        svg("circle", { class: "mark", cx: x(number), cy: y(values[number - first]), r: 3.5 }),
      ),
      cursor,
    ),
  );
  return {
    /** @param {number} number */
    pointAt(number) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(number)));
      cursor.setAttribute("visibility", number >= first ? "visible" : "hidden");
    },
  };
}
