// Lays out the page.

const paragraph = text => (text ? h("p", {}, text) : null);

/** A card that would stand alone in its row takes all of it. */
function cards(figures) {
  let column = 0;
  return figures.map(({title, note, kind, content, wide}, i) => {
    const whole = wide || (column === 0 && (figures[i + 1]?.wide ?? true));
    column = whole ? 0 : 1 - column;
    return h("figure", {className: `${title ? "card" : ""} ${whole ? "wide" : ""}`},
      title ? h("figcaption", {}, h("h3", {}, title), paragraph(note)) : null,
      draw[kind](content));
  });
}

const anchor = title => title.toLowerCase().replaceAll(" ", "-");

document.title = page.title;
document.body.append(
  h("header", {}, h("h1", {}, page.title), paragraph(page.subtitle)),
  h("nav", {}, page.sections.filter(({title}) => title).map(({title}) => h("a", {href: `#${anchor(title)}`}, title))),
  h("main", {}, page.sections.map(({title, lead, figures}) =>
    h("section", {id: anchor(title || "summary")},
      title ? h("h2", {}, title) : null,
      paragraph(lead),
      h("div", {className: "cards"}, cards(figures))))));
