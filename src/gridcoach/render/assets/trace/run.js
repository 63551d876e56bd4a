// One recorded run: its tree, and its variables at any time. render/trace/payload.py makes the data.

const KEPT_EVERY = 64;

// The number of items of a sorted list that are at or before a time.
function countUpTo(list, time) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle][0] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

class RecordedVariable {
  constructor(facts, number) {
    Object.assign(this, facts, { number, kept: [""], last: [0, ""], values: new Map() });
  }

  // Its own text after so many changes. One text in every few is kept, so that going back is quick too.
  version(count) {
    const nearest = Math.min(Math.floor(count / KEPT_EVERY), this.kept.length - 1);
    let [done, text] = this.last[0] <= count && this.last[0] >= nearest * KEPT_EVERY ? this.last : [nearest * KEPT_EVERY, this.kept[nearest]];
    while (done < count) {
      const [, head, tail, middle] = this.changes[done++];
      text = text.slice(0, head) + middle + text.slice(text.length - tail);
      if (done === this.kept.length * KEPT_EVERY) this.kept.push(text);
    }
    this.last = [done, text];
    return text;
  }

  decoded(text) {
    if (this.values.size > 8) this.values.clear();
    if (!this.values.has(text)) this.values.set(text, decoded(text));
    return this.values.get(text);
  }
}

class RecordedRun {
  constructor(data) {
    Object.assign(this, data);
    this.variables = data.variables.map((facts, number) => new RecordedVariable(facts, number));
    this.root = { kind: "root", children: [], isOpen: true };
    this.nodes = data.nodes.map(([kind, site, line, parent, start, end, inCase, round, count, isOpen]) => (
      { kind, ...data.sites[site], line, parent, start, end, inCase, round, count, isOpen, children: [] }));
    for (const node of this.nodes) {
      node.parent = this.nodes[node.parent] ?? this.root;
      node.index = node.parent.children.push(node) - 1;
    }
    // Where the run stopped early is its last step, and comes after the one that did not end.
    this.stop = this.nodes.findLast((node) => node.kind === "stop");
    for (let node = this.stop?.parent; node && !node.isOpen; node = node.parent) (this.unfinished = node).isUnfinished = true;
    // What → goes through when no call has been stepped into.
    this.steps = this.stepsIn(this.root);
    this.steps.forEach((node, at) => (node.step = at));
    this.rounds = this.nodes.filter((node) => node.isRound && node.kind === "turn");
  }

  stepsIn(top) {
    const found = [];
    for (const pending = [top]; pending.length; ) {
      const node = pending.pop();
      if (node.isOpen && (node.children.length || node === top)) for (let at = node.children.length; at--; ) pending.push(node.children[at]);
      else found.push(node, ...(node === this.unfinished ? [this.stop] : []));
    }
    return found;
  }

  held(variable, time) {
    const text = variable.version(countUpTo(variable.changes, time));
    if (text.startsWith('{"=":')) {
      const sameAs = this.variables[parseInt(text.slice(5))];
      return { text: this.held(sameAs, time).text, sameAs };
    }
    if (!text.startsWith('{"&":[')) return { text };
    return { text: text.slice(text.indexOf(",") + 1, -2), sharer: this.variables[parseInt(text.slice(6))] };
  }

  // Every variable that lives at a time, with objects taken apart. `key` tells it from others of its name.
  parts(time) {
    return this.variables.flatMap((variable) => {
      const { text, sameAs, sharer } = this.held(variable, time);
      return partsOf(variable.decoded(text)).map(({ path, value }) => {
        const name = variable.name + path.map(stepText).join("");
        return { variable, path, value, sameAs, sharer, name, key: `${variable.function ?? ""} ${name}` };
      });
    });
  }

  // As the call began. A collection would be too long.
  argumentsOf(call) {
    const parameters = this.variables.filter((variable) => variable.isParameter && variable.function === call.function && !["self", "this"].includes(variable.name));
    return parameters.map((variable) => this.held(variable, call.start + 1).text).map((text) => (/^[^[{].{0,11}$/.test(text) ? written(decoded(text), this.isPython) : "…")).join(", ");
  }

  printedIn(node) {
    return this.prints.slice(countUpTo(this.prints, node.start), countUpTo(this.prints, node.end)).map(([, text]) => text).join("");
  }

  changesAny(node, variables) {
    return variables.some(({ changes }) => countUpTo(changes, node.end) > countUpTo(changes, node.start));
  }

  // Each change of one place, with the node that made it. Coming into sight is none.
  writes(variable, path) {
    const others = variable.changes.flatMap(([time]) => this.held(variable, time).sameAs ?? []);
    const times = new Set([variable, ...new Set(others)].flatMap(({ changes }) => changes.map(([time]) => time)));
    const found = [];
    let before;
    for (const time of [...times].sort((one, other) => one - other)) {
      const { text } = this.held(variable, time);
      const [after, node] = [atPath(decoded(text), path), this.nodes[this.authors[time]]];
      if (text && node && !isSame(before, after)) found.push({ node, time, before, after });
      before = after;
    }
    return found;
  }

  roundOf(node) {
    while (node && !(node.isRound && node.kind === "turn")) node = node.parent;
    return node;
  }

  stepOf(node) {
    while (node.parent && node.step === undefined && !node.isOpen) node = node.parent;
    return node.step === undefined ? this.stepsIn(node)[0] : node;
  }

  // Inside a phase, the last statement of a turn leads on to the next turn, and that of a call back to its caller.
  beside(node, direction) {
    if (node.step !== undefined) return this.steps[node.step + direction];
    const sibling = node.parent.children[node.index + direction];
    if (sibling) return sibling.kind === "call" ? sibling.children.at(direction > 0 ? 0 : -1) ?? sibling : sibling;
    const cousin = node.parent.kind === "turn" && node.parent.parent.children[node.parent.index + direction];
    return (cousin && (cousin.children.at(direction > 0 ? 0 : -1) ?? cousin)) || this.outOf(node);
  }

  into(node) {
    const [first] = node.children;
    return first?.kind === "call" ? first.children[0] ?? first : first;
  }

  outOf(node) {
    if (node.step !== undefined && node.parent.isOpen) return undefined;
    return node.parent.kind === "call" && !node.parent.isOpen ? node.parent.parent : node.parent;
  }
}
