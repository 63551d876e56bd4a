// Heaps, maps and linked lists, as trace/structures.py and render/trace/structures.py have them.

const [FORWARD, LINK] = [/^(nex|nxt)/, /^(nex|nxt|pre|prv|bef)/];
const HAS_LINKS = /"(nex|nxt)\w*":(\{|null)/;
const TABLE_OF_NEXT = /^_?(next|nxt|nex)_?(id|idx|index|node|box|ptr|link)?s?$/i;
const [MOST_ITEMS, MOST_LINKS] = [6, 20];

const isNodeLike = (field, node) => field === null || field === UNKNOWN || (field instanceof Map && String([...field.keys()]) === String([...node.keys()]));
const linkOf = (node) => node instanceof Map && [...node].find(([name, field]) => FORWARD.test(name) && isNodeLike(field, node))?.[0];
const markOf = (node) => written(new Map([...node].filter(([name]) => !LINK.test(name))));

function shownNode(node) {
  const target = (field) => new Word(`-> ${[...field.values()].find((each) => ["number", "string"].includes(typeof each)) ?? "?"}`);
  return new Map([...node].map(([name, field]) => [name, LINK.test(name) && field instanceof Map ? target(field) : field]));
}

function withChains(value) {
  if (linkOf(value)) {
    const chain = Object.assign([], { isChain: true });
    for (let node = value; node instanceof Map; node = node.get(linkOf(node))) chain.push(shownNode(node));
    return chain;
  }
  if (value instanceof Map) return new Map([...value].map(([name, field]) => [name, withChains(field)]));
  const items = value instanceof Pairs ? value.items.map(([, item]) => item) : value;
  if (!Array.isArray(items) || !items.some(isCollection)) return value;
  const nodes = items.filter(linkOf);
  const marks = new Set(nodes.map(markOf));
  const isPool = nodes.map((node) => node.get(linkOf(node))).some((after) => after instanceof Map && marks.has(markOf(after)));
  const shown = items.map((item) => (isPool && item instanceof Map ? shownNode(item) : withChains(item)));
  return value instanceof Pairs ? new Pairs(value.items.map(([key], at) => [key, shown[at]])) : shown;
}

function chainsIn(name, value) {
  const pairs = value instanceof Pairs ? value.items : Array.isArray(value) ? [...value.entries()] : [];
  if (!TABLE_OF_NEXT.test(name) || !pairs.every(([key, after]) => Number.isInteger(key) && (after === null || Number.isInteger(after)))) return [];
  const end = pairs.some(([, after]) => after === -1) ? -1 : 0;
  const isFiller = pairs.filter(([, after]) => after === 0).length > 1;
  const links = new Map(pairs.filter(([, after]) => after !== null && after !== end && (after || !isFiller)));
  const [targets, seen] = [new Set(links.values()), new Set()];
  const starts = [...links.keys()].sort((one, other) => targets.has(one) - targets.has(other));
  const followed = (start) => {
    const chain = [start];
    for (let at = start; links.has(at) && !seen.has(at); chain.push((at = links.get(at)))) seen.add(at);
    return chain;
  };
  return starts.map(followed).filter((chain) => chain.length > 1);
}

function sentencesOn({ name, value }, before, run, words) {
  const bare = name.split(".").at(-1);
  const depth = Object.hasOwn(run.heaps, bare) ? run.heaps[bare] : null;
  const text = (item) => written(item, run.isPython, 60);
  const few = (items, joint, most) => (items.length > most ? [...items.slice(0, most), "…"] : items).join(joint);
  const members = (each) => (each instanceof Pairs ? each.items.map(([key]) => key) : each?.items ?? (Array.isArray(each) ? each : [])).map(text);
  const less = (these, those) => {
    const left = new Map();
    for (const item of those) left.set(item, (left.get(item) ?? 0) + 1);
    return these.filter((item) => left.set(item, (left.get(item) ?? 0) - 1).get(item) < 0);
  };
  const found = depth !== null && members(value).length ? [fill(depth ? words.heaps : words.heap, { name, top: members(value)[0] })] : [];
  if (before !== undefined && (depth === 0 || value instanceof Pairs || value instanceof Members)) {
    const [now, old] = [value, before].map(members);
    for (const [form, items] of [[words.came, less(now, old)], [words.went, less(old, now)]]) {
      if (items.length) found.push(fill(form, { name, items: few(items, ", ", MOST_ITEMS) }));
    }
  }
  if (value?.isChain && value.length > 1) found.push(fill(words.chain, { name }));
  const chains = chainsIn(bare, value).map((chain) => few(chain, " → ", MOST_LINKS));
  return chains.length ? [...found, fill(words.links, { name, chains: few(chains, "; ", MOST_ITEMS) })] : found;
}
