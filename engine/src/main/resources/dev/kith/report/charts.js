// The figures that ECharts draws. It gets numbers as names and users' text only from formatters, so
// it never reads that text as a template or as markup.

const redraws = new WeakMap();
const sizes = new ResizeObserver(entries => entries.forEach(({target}) => redraws.get(target)()));

/** An element that is drawn once it has a size, and again when that changes. */
function chartElement(height, optionFor) {
  const element = h("div", {className: "chart", role: "img", ariaLabel: "A chart. Its numbers follow."});
  element.style.height = height;
  redraws.set(element, () => {
    if (element.clientWidth > 0) {
      const chart = echarts.getInstanceByDom(element) ?? echarts.init(element, null, {renderer: "svg"});
      const common = {animation: false, textStyle: {fontFamily: getComputedStyle(element).fontFamily}};
      chart.resize();
      chart.setOption({...common, ...optionFor(element.clientWidth, element.clientHeight)}, true);
    }
  });
  sizes.observe(element);
  return element;
}

function discardChart(element) {
  sizes.unobserve(element);
  echarts.dispose(element);
}

const tip = (title, rows) =>
  h("section", {className: "tip"}, h("b", {}, title), rows.map(([name, value]) => h("div", {}, name, h("span", {}, value))));

const tooltip = (trigger, formatter) => ({trigger, formatter, confine: true, transitionDuration: 0, borderColor: RULE, textStyle: {color: INK}});

const AXIS = {
  axisLine: {lineStyle: {color: "#b9c3cd"}},
  axisTick: {show: false},
  nameTextStyle: {color: FAINT},
  nameLocation: "middle",
  nameGap: 28,
};
const GRID = {left: 4, right: 24, top: 12, bottom: 26, containLabel: true};

const valueAxis = (unit, more) => ({
  ...AXIS,
  type: "value",
  axisLabel: {color: FAINT, formatter: value => format(unit, value)},
  splitLine: {lineStyle: {color: "#edf0f3"}},
  ...more,
});

const categoryAxis = (chart, label, more) => ({
  ...AXIS,
  type: "category",
  data: chart.categories.map((_, i) => i),
  axisLabel: {color: FAINT, formatter: i => chart.categories[i], ...label},
  ...more,
});

/** Where the bars have their types' colours, a second series is hollow. */
function seriesLook(chart, s) {
  if (typedSeries(chart)) return lookOf(chart.series[s].name);
  return typedCategories(chart) ? {...PLAIN[0], shape: SHAPES[1], hollow: s > 0} : PLAIN[s % PLAIN.length];
}

const chartNumbers = chart => numbers(
  [chart.across, ...chart.series.map(series => series.name)],
  chart.categories.map((name, i) => [name, ...chart.series.map(series => format(chart.unit, series.values[i]))]));

/** A chart by series and category, with its legend, tooltip and numbers. */
function framed(chart, height, optionFor) {
  const names = () => chart.series.map(({name}, s) => marked(name, seriesLook(chart, s)));
  const values = i => chart.series.map(series => format(chart.unit, series.values[i]));
  const describe = ([{dataIndex}]) => tip(chart.categories[dataIndex], names().map((name, s) => [name, values(dataIndex)[s]]));
  return [
    legend(chart.series.length > 1 || typedSeries(chart) ? names() : []),
    chartElement(`${height}px`, width => ({tooltip: tooltip("axis", describe), ...optionFor(width)})),
    chartNumbers(chart),
  ];
}

function barSeries(chart, label) {
  return chart.series.map(({values}, s) => ({
    type: "bar",
    barCategoryGap: "30%",
    barGap: "12%",
    emphasis: {disabled: true},
    label: {show: true, color: INK, formatter: ({dataIndex}) => format(chart.unit, values[dataIndex]), ...label},
    data: values.map((value, i) => {
      const look = seriesLook(chart, s);
      const colour = typedCategories(chart) ? lookOf(chart.categories[i]).colour : look.colour;
      return {value: value ?? 0, itemStyle: look.hollow ? {color: "#fff", borderColor: colour, borderWidth: 1.5} : {color: colour}};
    }),
  }));
}

draw.bars = chart => {
  const count = chart.categories.length;
  const row = (count > 8 ? 8 : 20) + 18 * chart.series.length;
  const values = chart.series.flatMap(series => series.values);
  const longest = Math.max(...chart.categories.map(name => echarts.format.getTextRect(name, `12px ${getComputedStyle(document.body).fontFamily}`).width));
  return framed(chart, count * row + 8, width => {
    const labels = Math.min(longest + 4, 0.48 * width);
    // A name gets a second line where one is short and two will do.
    const overflow = longest < 1.7 * labels ? "break" : "truncate";
    return {
      grid: {left: labels + 10, right: 58, top: 4, bottom: 4},
      xAxis: {show: false, min: Math.min(0, ...values), max: Math.max(0, ...values) || 1},
      yAxis: categoryAxis(chart, {color: INK, interval: 0, width: labels, overflow, lineHeight: 13}, {inverse: true, axisPointer: {type: "shadow"}}),
      series: barSeries(chart, {position: "right"}),
    };
  });
};

draw.columns = chart =>
  framed(chart, 260, width => {
    const roomy = width / chart.categories.length > 50;
    return {
      grid: {...GRID, right: 4, top: 20},
      xAxis: categoryAxis(chart, {interval: 0, rotate: roomy ? 0 : 45}, {name: chart.across, nameGap: roomy ? 28 : 50, axisPointer: {type: "shadow"}}),
      yAxis: valueAxis(chart.unit),
      series: barSeries(chart, {show: roomy, position: "top"}),
    };
  });

const line = (look, data, more) => ({
  type: "line",
  data,
  color: look.colour,
  symbol: `path://${look.shape}`,
  symbolSize: 8,
  lineStyle: {width: 2},
  emphasis: {disabled: true},
  ...more,
});

draw.lines = chart => {
  // On a long line the shapes mark a few points, and every point that has no neighbour to join.
  const every = Math.ceil(chart.categories.length / 24);
  const points = (values, s) =>
    values.map((value, i) => {
      const alone = (values[i - 1] ?? values[i + 1] ?? null) === null;
      return {value, symbolSize: every === 1 ? 8 : alone || (i + 2 * s) % every === 0 ? 6 : 0};
    });
  return framed(chart, 280, () => ({
    grid: {...GRID, right: 36},
    xAxis: categoryAxis(chart, {}, {name: chart.across, boundaryGap: false}),
    yAxis: valueAxis(chart.unit),
    series: chart.series.map(({values}, s) =>
      line(seriesLook(chart, s), points(values, s), {showAllSymbol: true, lineStyle: {width: every === 1 ? 2 : 1.25}})),
  }));
};

draw.strips = chart => {
  const max = Math.max(...chart.series.flatMap(series => series.values)) || 1;
  const strip = ({name, values}, s) => {
    const last = s === chart.series.length - 1;
    const describe = ([{dataIndex}]) => tip(chart.categories[dataIndex], [[name, format(chart.unit, values[dataIndex])]]);
    return [h("div", {}, marked(name, seriesLook(chart, s))), chartElement(last ? "88px" : "66px", width => ({
      grid: {left: 44, right: 0, top: 8, height: 50},
      tooltip: {...tooltip("axis", describe), confine: false, position: ([x]) => [Math.max(0, Math.min(x - 70, width - 160)), -56]},
      xAxis: categoryAxis(chart, {show: last, hideOverlap: true, showMaxLabel: false}, {axisPointer: {type: "shadow"}}),
      yAxis: valueAxis(chart.unit, {max, interval: max}),
      series: {type: "bar", data: values, color: seriesLook(chart, s).colour, barCategoryGap: values.length > 60 ? "0%" : "20%", emphasis: {disabled: true}},
    }))];
  };
  return [h("div", {className: "strips"}, chart.series.flatMap(strip)), chartNumbers(chart)];
};

draw.curves = ({x, y, diagonal, all}) => {
  const look = s => PLAIN[s % PLAIN.length];
  const describe = ({seriesIndex, value}) => tip(all[seriesIndex].name, [[x.name, format(x.unit, value[0])], [y.name, format(y.unit, value[1])]]);
  const series = all.map((curve, s) => line(look(s), curve.x.map((at, i) => [at, curve.y[i]])));
  const equal = {type: "line", data: [[0, 0], [1, 1]], silent: true, symbol: "none", z: 1, lineStyle: {color: FAINT, type: "dashed", width: 1}};
  const axis = ({name, unit, logarithmic}, more) =>
    valueAxis(unit, {name, type: logarithmic ? "log" : "value", ...(diagonal ? {min: 0, max: 1} : {scale: true}), ...more});
  return [
    legend(all.map(({name}, s) => marked(name, look(s)))),
    chartElement("280px", () => ({
      grid: {...GRID, left: 36},
      tooltip: tooltip("item", describe),
      xAxis: axis(x),
      yAxis: axis(y, {nameGap: 46}),
      series: diagonal ? [...series, equal] : series,
    })),
    numbers(["", x.name, y.name], all.flatMap(curve => curve.x.map((at, i) => [curve.name, format(x.unit, at), format(y.unit, curve.y[i])]))),
  ];
};
