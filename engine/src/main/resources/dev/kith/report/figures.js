// What all figures share, and those that are plain HTML. Text enters the document only through h().
"use strict";

const page = JSON.parse(document.getElementById("content").textContent);

/** By the kind of a figure, the function that makes its nodes from its content. */
const draw = {};

/** An element. Strings among its children become text nodes. */
function h(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(child => child !== null && child !== ""));
  return element;
}

const INK = "#1b2733";
const FAINT = "#566575";
const RULE = "#dde3e9";

// Okabe and Ito's colours, which colour-blind readers can tell apart, with wine for their yellow.
// A shape always goes with a colour, and the two lists give 56 types a pair of their own.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#222222", "#882255"];
const SHAPES = [
  "M0 5A5 5 0 1 1 10 5A5 5 0 1 1 0 5Z",
  "M0 0H10V10H0Z",
  "M5 0L10 10H0Z",
  "M5 0L10 5L5 10L0 5Z",
  "M0 0H10L5 10Z",
  "M3 0H7V3H10V7H7V10H3V7H0V3H3Z",
  "M0 0H10L7 5L10 10H0L3 5Z",
];
// For series that are no types: two slates, then colours of Paul Tol's muted scheme.
const PLAIN = ["#34495e", "#93a8bc", "#cc6677", "#44aa99", "#999933", "#aa4499", "#332288", "#ddcc77"]
  .map((colour, i) => ({colour, shape: SHAPES[i % SHAPES.length]}));
const UNTYPED = {colour: "#b4bcc4", shape: SHAPES[0]};

function lookOf(type) {
  const place = page.types.indexOf(type);
  return place < 0 ? UNTYPED : {colour: COLOURS[place % COLOURS.length], shape: SHAPES[place % SHAPES.length]};
}

function marked(name, look) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const path = svg.appendChild(document.createElementNS(namespace, "path"));
  svg.setAttribute("class", "mark");
  svg.setAttribute("viewBox", "-1 -1 12 12");
  path.setAttribute("d", look.shape);
  path.setAttribute("fill", look.hollow ? "#fff" : look.colour);
  path.setAttribute("stroke", look.colour);
  return h("span", {}, svg, h("bdi", {}, name));
}

const typeName = type => marked(type ?? "no type", lookOf(type));
const legend = entries => h("div", {className: "legend"}, entries);

const formatter = options => new Intl.NumberFormat("en", options).format;
const decimal = formatter({maximumSignificantDigits: 3, maximumFractionDigits: 0, roundingPriority: "morePrecision"});
const percent = formatter({style: "percent", maximumFractionDigits: 1});
const thousandths = formatter({maximumFractionDigits: 3, signDisplay: "negative"});
const UNITS = {
  SHARE: value => (value > 0 && value < 0.0005 ? "<0.1%" : percent(value)),
  SCORE: value => value.toFixed(2),
  COUNT: formatter({maximumFractionDigits: 0}),
  NUMBER: value => (Math.abs(value) < 1 ? thousandths(value) : decimal(value)),
  SECONDS: value => (value < 120 ? `${decimal(value)} s` : value < 7200 ? `${decimal(value / 60)} min` : `${decimal(value / 3600)} h`),
};
const format = (unit, value) => (value === null ? "–" : UNITS[unit](value));

function table(header, rows, className = "") {
  const cell = value => (value instanceof HTMLTableCellElement ? value : h("td", {}, value));
  return h("div", {className: "scroll", tabIndex: 0},
    h("table", {className},
      h("thead", {}, h("tr", {}, header.map(name => h("th", {scope: "col"}, name)))),
      h("tbody", {}, rows.map(([first, ...rest]) => h("tr", {}, h("th", {scope: "row"}, first), rest.map(cell))))));
}

/** What a chart shows, for screen readers and for copying. */
const numbers = (header, rows) => h("details", {}, h("summary", {}, "Numbers"), table(header, rows));

const typedCategories = chart => chart.typed === "CATEGORIES" || chart.typed === "BOTH";
const typedSeries = chart => chart.typed === "SERIES" || chart.typed === "BOTH";

draw.absent = () => [];

draw.table = ({header, rows}) => [table(header, rows)];

draw.tiles = tiles => [
  h("div", {className: "tiles"},
    tiles.map(tile => h("div", {className: "tile"}, h("b", {}, tile.value), tile.label, h("small", {}, tile.detail)))),
];

draw.heatmap = ({chart, counts}) => {
  const most = chart.unit === "SCORE" ? 1 : Math.max(...chart.series.flatMap(series => series.values)) || 1;
  const cell = value => {
    const element = h("td", {}, format(chart.unit, value));
    // The shades skip the middle, where neither dark nor white figures would be legible.
    const share = value / most;
    const depth = share < 0.6 ? 0.04 + 0.85 * share : 0.8 + 0.5 * (share - 0.6);
    element.style.background = value === null ? "none" : `rgb(44 74 104 / ${depth})`;
    element.style.color = value === null ? FAINT : share < 0.6 ? INK : "#fff";
    return element;
  };
  const rows = chart.series.map(({name, values}, row) =>
    [typedSeries(chart) ? typeName(name) : name, ...values.map(cell), ...counts.map(count => format("COUNT", count.values[row]))]);
  return [table([chart.across, ...chart.categories, ...counts.map(count => count.name)], rows, "heatmap")];
};

draw.choice = options => {
  const MOST_BUTTONS = 8;
  const shown = h("div");
  const buttons = options.map((option, i) => h("button", {type: "button", onclick: () => show(i)}, option.title));
  const list = h("select", {ariaLabel: "Show", onchange: () => show(list.selectedIndex)},
    options.map(option => h("option", {}, option.title)));
  function show(chosen) {
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === chosen));
    shown.querySelectorAll(".chart").forEach(discardChart);
    const {note, kind, content} = options[chosen];
    shown.replaceChildren(...(note ? [h("p", {}, note)] : []), ...draw[kind](content));
  }
  show(0);
  return [h("div", {className: "options"}, options.length > MOST_BUTTONS ? list : buttons), shown];
};
