import { drawChart } from "../site/chart.js";
import { byId, pageData } from "../site/dom.js";

for (const [index, chart] of pageData("charts").entries()) drawChart(byId(`chart-${index}`), chart);
