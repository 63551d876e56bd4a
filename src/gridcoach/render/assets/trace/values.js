// A variable's text, as trace/values.py describes it, and the values that it stands for.
// A list is an Array, a struct is a Map, and the rest have classes of their own.

class Word { constructor(text) { this.text = text; } }
class Members { constructor(items) { this.items = items; } }
class Pairs { constructor(items) { this.items = items; } }
const UNKNOWN = new Word("?");

// JavaScript would round a long whole number.
const LONG_NUMBER = /"(?:\\.|[^"\\])*"|(?<![\d.])-?\d{16,}(?![\d.eE])/g;

function decoded(text) {
  if (!text) return undefined;
  const safe = /\d{16}/.test(text) ? text.replace(LONG_NUMBER, (word) => (word[0] === '"' ? word : `{"#":"${word}"}`)) : text;
  const value = safe.includes("{") ? untagged(JSON.parse(safe)) : JSON.parse(safe);
  return HAS_LINKS.test(text) ? withChains(value) : value;
}

function untagged(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) {
    const tail = value.at(-1)?.["*"];
    if (!tail) return value.map(untagged);
    const items = value.slice(0, -1).map(untagged).concat(Array(tail[0]).fill(untagged(tail[1])));
    return Object.assign(items, { used: value.length - 1 });
  }
  if ("{" in value) return new Pairs(value["{"].map(untagged));
  if ("<" in value) return new Members(untagged(value["<"]));
  if ("#" in value) return new Word(value["#"]);
  if ("?" in value) return UNKNOWN;
  return new Map(Object.entries(value).map(([name, field]) => [name, untagged(field)]));
}

const isCollection = (value) => Array.isArray(value) || [Map, Members, Pairs].some((kind) => value instanceof kind);

// Its items, each with the step that leads to it: an index, a field's name, or a key as JSON in brackets.
function entriesOf(value) {
  if (value instanceof Map) return [...value];
  if (value instanceof Pairs) return value.items.map(([key, item]) => [`[${written(key)}]`, item]);
  if (value instanceof Members) return [...value.items.entries()];
  return Array.isArray(value) ? [...value.entries()] : typeof value === "string" ? [...[...value].entries()] : [];
}

function atPath(value, path) {
  for (const step of path) {
    if (Array.isArray(value) || typeof value === "string") value = typeof step === "number" ? value[step] : undefined;
    else value = entriesOf(value).find(([own]) => own === step)?.[1];
  }
  return value;
}

const stepText = (step) => (typeof step === "number" ? `[${step}]` : step.startsWith("[") ? step : `.${step}`);

// On one line, much as the language would print it.
function written(value, isPython = false, most = 200) {
  const text = (function words(each) {
    if (each instanceof Word) return each.text;
    if (isPython && (each === null || typeof each === "boolean")) return each === null ? "None" : each ? "True" : "False";
    if (!isCollection(each)) return JSON.stringify(each) ?? "";
    if (each instanceof Map) return `(${[...each].map(([name, field]) => (each.has("first") && each.size === 2 ? "" : `${name}=`) + words(field)).join(", ")})`;
    const items = (each.items ?? each).slice(0, most / 2);
    if (each instanceof Pairs) return `{${items.map(([key, item]) => `${words(key)}: ${words(item)}`).join(", ")}}`;
    return Array.isArray(each) ? `[${items.map(words).join(", ")}]` : `{${items.map(words).join(", ")}}`;
  })(value);
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

function isSame(one, other) {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || one.constructor !== other.constructor) return false;
  if (one instanceof Word) return one.text === other.text;
  const [these, those] = [one, other].map((each) => (each instanceof Map ? [...each] : each.items ?? each));
  return these.length === those.length && these.every((item, at) => isSame(item, those[at]));
}

// An object that holds collections, as a game does its board, is taken apart into its fields.
function partsOf(value, path = []) {
  if (value instanceof Map && [...value.values()].some(isCollection)) return [...value].flatMap(([name, field]) => partsOf(field, [...path, name]));
  return value === UNKNOWN || value === undefined ? [] : [{ path, value }];
}

const shapeOf = (value) => (Array.isArray(value) && value.length ? [value.length, ...shapeOf(value[0])] : []);
const isBlank = (value) => (isCollection(value) ? entriesOf(value).every(([, item]) => isBlank(item)) : !value);
const isUniform = (value) => !Array.isArray(value) || (value.every((item) => isSame(item, value[0])) && isUniform(value[0]));

// Up to the equal items at its end, unless those are a pattern.
function usedOf(list) {
  let used = list.used ?? list.length;
  if (!isUniform(list.at(-1))) return list.length;
  while (used && isSame(list[used - 1], list.at(-1))) used--;
  return used;
}

// The run's extents come from some of its states, so this widens them to hold all that the value uses.
function windowOf(value, extents) {
  const shape = shapeOf(value);
  const startsAtOne = isBlank(value[0]) && value.every((row, at) => !Array.isArray(row) || at > usedOf(value) || isBlank(row[0]));
  let lists = [value];
  return shape.map((length, depth) => {
    const [start, stop] = extents[shape]?.[depth] ?? [0, length];
    const used = lists.reduce((most, list) => Math.max(most, usedOf(list)), stop);
    const first = start > 1 ? lists.reduce((least, list) => Math.min(least, list.slice(0, start).findIndex((item) => !isBlank(item)) >>> 0), start) : start;
    if (depth + 1 < shape.length) lists = lists.flatMap((list) => list.slice(0, usedOf(list)).filter(Array.isArray));
    return [startsAtOne ? first : 0, used];
  });
}
