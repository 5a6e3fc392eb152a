// An ego network: a disc for each local community, with its tightest members in the middle.
// Lengths are in units of the distance between neighbouring friends until they are scaled to fit.

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const DISC_GAP = 0.9;

/** Friends who are a community by themselves share the last disc. */
function discsOf({communities, friends}) {
  const discs = communities.map((community, c) => ({community, c, members: []}));
  const loners = {members: []};
  friends.forEach((friend, f) => (communities[friend.community].size > 1 ? discs[friend.community] : loners).members.push(f));
  return [...discs, loners]
    .filter(disc => disc.members.length > 0)
    .map(disc => ({...disc, radius: 0.72 * Math.sqrt(disc.members.length) + 0.55}));
}

/** Puts each disc against one that is placed, wherever the whole then fits the frame best. */
function pack(discs, width, height) {
  const placed = [];
  const frame = all => {
    const edge = (axis, side) => side * Math.max(...all.map(disc => side * disc[axis] + disc.radius + DISC_GAP / 2));
    const [left, right, top, bottom] = [edge("x", -1), edge("x", 1), edge("y", -1), edge("y", 1)];
    return {x: (left + right) / 2, y: (top + bottom) / 2, unit: Math.min(width / (right - left), height / (bottom - top))};
  };
  for (const disc of discs) {
    const reach = other => other.radius + disc.radius + DISC_GAP;
    const middle = placed.length > 0 ? frame(placed) : null;
    const cost = spot => Math.hypot((spot.x - middle.x) / width, (spot.y - middle.y) / height) + 4 / frame([...placed, spot]).unit;
    const spots = placed
      .flatMap(other => Array.from({length: 24}, (_, i) => ({
        ...disc,
        x: other.x + reach(other) * Math.cos(i * Math.PI / 12),
        y: other.y + reach(other) * Math.sin(i * Math.PI / 12),
      })))
      .filter(spot => placed.every(other => Math.hypot(spot.x - other.x, spot.y - other.y) > reach(other) - 1e-6))
      .map(spot => ({...spot, cost: cost(spot)}));
    placed.push(spots.sort((a, b) => a.cost - b.cost)[0] ?? {...disc, x: 0, y: 0});
  }
  const {x, y, unit: fitting} = frame(placed);
  const unit = Math.min(fitting, 52);
  return {unit, placed: placed.map(disc => ({...disc, x: width / 2 + unit * (disc.x - x), y: height / 2 + unit * (disc.y - y)}))};
}

function friendNodes(friends, discs, unit) {
  const nodes = [];
  for (const disc of discs) {
    disc.members.forEach((f, rank) => {
      const friend = friends[f];
      const look = lookOf(friend.type);
      const distance = disc.members.length > 1 ? 0.72 * unit * Math.sqrt(rank + 0.5) : 0;
      nodes[f] = {
        value: [disc.x + distance * Math.cos(rank * GOLDEN_ANGLE), disc.y + distance * Math.sin(rank * GOLDEN_ANGLE)],
        symbol: `path://${look.shape}`,
        // The formula makes a loner wholly tight, which says nothing.
        symbolSize: Math.max(4, unit * (0.3 + 0.55 * (disc.community ? Math.sqrt(friend.tightness) : 0.2))),
        itemStyle: {color: look.colour, borderColor: friend.marked ? INK : "#fff", borderWidth: friend.marked ? 3 : 0.75},
        label: {show: friend.marked},
      };
    });
  }
  return nodes;
}

function discNodes(discs, unit) {
  return discs.map(({community, x, y, radius}) => {
    const colour = lookOf(community?.type).colour;
    return {
      value: [x, y],
      symbolSize: 2 * radius * unit,
      itemStyle: {color: `${colour}14`, borderColor: `${colour}80`, borderType: community ? "solid" : "dashed", opacity: 1},
      label: {width: (2 * radius + DISC_GAP) * unit},
    };
  });
}

draw.ego = picture => {
  const {communities, friends, links} = picture;
  const discs = discsOf(picture);
  const pairs = links.flatMap((source, i) => (i % 2 ? [] : [{source, target: links[i + 1]}]));
  const describeFriend = friend => tip(friend.name, [
    ["Tie", typeName(friend.type)],
    ["Confidence", friend.given ? "labelled" : format("SHARE", friend.confidence)],
    ["Community", `${friend.community + 1}, of ${format("COUNT", communities[friend.community].size)}`],
    ["Tightness", format("SCORE", friend.tightness)],
  ]);
  const describeDisc = ({community, c, members}) => {
    if (!community) return tip("In no larger community", [["Friends", format("COUNT", members.length)]]);
    const likeliest = community.probabilities.map((p, t) => [page.types[t], p]).sort((a, b) => b[1] - a[1]).slice(0, 5);
    return tip(`Community ${c + 1}`, [["Members", format("COUNT", community.size)], ...likeliest.map(([type, p]) => [typeName(type), format("SHARE", p)])]);
  };
  const optionFor = (width, height) => {
    const {unit, placed} = pack(discs, width, height - 32);
    const halo = {color: INK, textBorderColor: "#fff", textBorderWidth: 3};
    return {
      grid: {left: 0, right: 0, top: 20, bottom: 12},
      xAxis: {show: false, min: 0, max: width},
      yAxis: {show: false, min: 0, max: height - 32, inverse: true},
      tooltip: tooltip("item", ({seriesIndex, dataIndex}) => (seriesIndex ? describeFriend(friends[dataIndex]) : describeDisc(discs[dataIndex]))),
      series: [{
        type: "scatter",
        data: discNodes(placed, unit),
        emphasis: {disabled: true},
        label: {...halo, show: true, position: "top", distance: 2, overflow: "truncate", formatter: ({dataIndex}) => discs[dataIndex].community?.type ?? "alone"},
        labelLayout: {hideOverlap: true},
      }, {
        type: "graph",
        coordinateSystem: "cartesian2d",
        z: 3,
        data: friendNodes(friends, placed, unit),
        links: pairs.map(pair => ({...pair, tooltip: {show: false}})),
        lineStyle: {color: "#6b7b8b", width: 0.7, opacity: Math.min(0.45, 4.5 / Math.sqrt(pairs.length + 1))},
        label: {...halo, position: "bottom", fontWeight: "bold", width: 140, overflow: "truncate", formatter: ({dataIndex}) => friends[dataIndex].name},
        emphasis: {focus: "adjacency", blurScope: "series", label: {show: false}, lineStyle: {opacity: 0.9}},
        blur: {itemStyle: {opacity: 0.25}, lineStyle: {opacity: 0.04}},
      }],
    };
  };
  const present = new Set(friends.map(friend => friend.type ?? null));
  return [
    legend([...page.types, null].filter(type => present.has(type)).map(typeName)),
    chartElement("min(520px, 120vw)", optionFor),
    numbers(["Friend", "Tie", "Confidence", "Community", "Its type", "Tightness"], friends.map(friend => [
      friend.name,
      typeName(friend.type),
      friend.given ? "labelled" : format("SHARE", friend.confidence),
      `${friend.community + 1}`,
      typeName(communities[friend.community].type),
      format("SCORE", friend.tightness),
    ])),
  ];
};
