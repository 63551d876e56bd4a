// The pane of values: what the variables hold after a node, with what it changed.

const fill = (template, fields) => template.replace(/\{(\w+)\}/g, (_, name) => fields[name]);

class StatePane {
  constructor(view, node) {
    Object.assign(this, { view, node, words: view.words });
  }

  // `choices` says of some parts, by their keys, that they are "pinned", "shown" or "hidden".
  show(run, start, end, choices, inside = null) {
    const before = new Map(start < end ? run.parts(start).map((part) => [part.key, part.value]) : []);
    const parts = run.parts(end);
    const isWanted = ({ key, variable }) => (choices?.[key] ? choices[key] !== "hidden" : variable.isUsual || (inside !== null && variable.function === inside));
    const wanted = parts.filter(isWanted);
    const isSecondName = (part) => part.sameAs && wanted.some((other) => other.variable === part.sameAs);
    const rank = (part) => (choices?.[part.key] === "pinned" ? 0 : 2) + !run.boards.includes(part.name);
    const shown = wanted.filter((part) => !isSecondName(part)).sort((one, other) => rank(one) - rank(other));
    const room = roomIn(this.node);
    const drawn = shown.map((part) => this.drawn(run, part, before.get(part.key), choices, room));
    const remarks = new Set([
      ...wanted.flatMap((part) => this.remarkOn(part, isSecondName(part))),
      ...shown.flatMap((part) => sentencesOn(part, before.get(part.key), run, this.words)),
    ]);
    const others = choices ? parts.filter((part) => !isWanted(part) && !part.sameAs) : [];
    this.node.replaceChildren(
      element("div", { className: "chips" }, ...drawn.filter((each) => each.matches(".chip"))),
      ...[...remarks].map((text) => element("p", { className: "aside" }, text)),
      element("div", { className: "panels" }, ...drawn.filter((each) => !each.matches(".chip"))),
      ...(others.length ? [element("div", { className: "others" }, element("span", { className: "muted" }, this.words.others), ...others.map((part) =>
        element("button", { title: this.words.show, onclick: () => this.view.choose(part.key, "shown") }, part.name)))] : []),
    );
    return parts;
  }

  remarkOn({ name, variable, sameAs, sharer }, isSecondName) {
    if (isSecondName) return [fill(variable.isParameter ? this.words.alias : this.words.sameObject, { name: variable.name, other: sameAs.name })].filter(() => variable.name !== sameAs.name);
    return sharer ? [fill(sharer === variable ? this.words.ownRows : this.words.sharedRows, { name, other: sharer.name })] : [];
  }

  drawn(run, part, before, choices, room) {
    const tables = tablesOf(part.value, run.extents);
    const isChanged = before !== undefined && !isSame(before, part.value);
    const isPinned = choices?.[part.key] === "pinned";
    const tools = choices ? this.tools(part, isPinned) : "";
    const name = element("code", {}, part.name);
    if (!tables.length) {
      const value = element("button", { className: "cell", steps: [], item: part.value }, written(part.value, run.isPython));
      const was = isChanged ? element("s", {}, written(before, run.isPython, 60)) : "";
      return element("div", { className: `chip${isChanged ? " changed" : ""}`, part_: part }, name, value, was, tools);
    }
    const drawings = tables.flatMap((table) => {
      const isBoard = run.boards.includes(part.name) && table.isGrid;
      const drawing = drawnTable(table, { value: part.value, before, isPython: run.isPython, peak: run.peaks[part.name] ?? 0, isBoard, room, isPinned });
      drawing.ariaLabel = part.name + table.path.map(stepText).join("");
      return table.path.length ? [element("code", { className: "muted" }, drawing.ariaLabel), drawing] : [drawing];
    });
    const { size, isCut } = tables[0];
    const extent = element("span", { className: "muted" }, isCut ? fill(this.words.partOf, { size: size.join(" × ") }) : "");
    return element("figure", { className: `panel${isChanged ? " changed" : ""}`, part_: part }, element("figcaption", {}, name, extent, tools), ...drawings);
  }

  tools(part, isPinned) {
    const tool = (name, label, choice) => {
      const button = element("button", { className: name, title: label, ariaLabel: `${label}: ${part.name}`, onclick: () => this.view.choose(part.key, choice) });
      button.append(this.view.querySelector(`.icons .icon-${name}`).cloneNode(true));
      return button;
    };
    const pin = Object.assign(tool("pin", this.words.pin, isPinned ? "shown" : "pinned"), { ariaPressed: String(isPinned) });
    return element("span", { className: "tools" }, pin, tool("hide", this.words.hide, "hidden"));
  }
}
