// The tree of the run, opened along the way to one node.

const NEAR_ITEMS = 40;

function titleOf(node, run, words) {
  if (node.kind === "turn" && node.isRound && run.commands[node.count]) return `${node.count}: ${run.commands[node.count][1]}`;
  if (node.kind === "turn") return fill(node.isRound ? words.round : node.isCase ? words.case : words.turn, { number: node.count });
  const call = node.kind === "call" ? node : node.children.length === 1 && node.children[0].function === node.called && node.children[0];
  if (call && call.function) return `${call.function}(${run.argumentsOf(call)})`;
  return { gap: words.gap, stop: words.stop }[node.kind] ?? (node.called ? `${node.called}()` : node.code);
}

// What only leads to the steps, such as `main` and the main loop itself, takes no level of its own.
function itemsOf(node) {
  if (node.items) return node.items;
  node.items = [];
  for (const pending = [...node.children].reverse(); pending.length; ) {
    const child = pending.pop();
    const isOnlyCall = child.kind === "call" && child.parent.children.length === 1;
    if (child.children.length && (isOnlyCall || (child.isOpen && !isALevel(child)))) for (let at = child.children.length; at--; ) pending.push(child.children[at]);
    else node.items.push(child);
  }
  return node.items;
}

const isALevel = (node) => node.kind === "turn" || (node.isLoop && !node.isRound && !node.isCase) || node.children.some((child) => child.isRecursive && !child.isRound);

function outlineOf(run, current, words, isLively, visit) {
  const way = new Set();
  for (let node = current; node; node = node.parent) way.add(node);
  // Deep in a recursion, only the nearest levels are drawn.
  const top = [...way].filter((node) => node.kind !== "call" && (!node.isOpen || isALevel(node)))[9] ?? run.root;
  const more = (count, node) => element("li", {}, element("button", { className: "more", tabIndex: -1, onclick: () => visit(node) }, fill(words.more, { count })));
  const list = (parent) => {
    const items = itemsOf(parent);
    const first = Math.max(0, items.findIndex((item) => way.has(item)) - NEAR_ITEMS);
    const near = items.slice(first, first + 2 * NEAR_ITEMS);
    const later = items.length - first - near.length;
    return element("ul", {}, first ? more(first, items[first - 1]) : "", ...near.map(item), later ? more(later, items[first + near.length]) : "");
  };
  const item = (node) => {
    const isOpened = way.has(node) && node !== current && node.children.length;
    const classes = [node.kind, node.children.length && (isOpened ? "opened" : "closed"), isLively(node) && "lively", node.called && "phase"];
    const button = element("button", { className: classes.filter(Boolean).join(" "), tabIndex: -1, ariaCurrent: node === current ? "step" : null, onclick: () => visit(node === current ? run.into(node) : node) },
      element("span", {}, titleOf(node, run, words)), element("small", {}, node.kind === "turn" || node.kind === "gap" ? "" : node.line));
    return element("li", {}, button, isOpened ? list(node) : "");
  };
  return list(top);
}
