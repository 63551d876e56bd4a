// Plays the frames that page.py packed. It knows how things move, and nothing of why.
"use strict";

const byId = (id) => document.getElementById(id);
const story = JSON.parse(byId("story").textContent);
const { rows, columns, cell, margin, extent } = story;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const STEP_MILLISECONDS = 1000;

// A step is what is on screen at one time: one frame, or all the frames of a comparison.
const steps = story.chapters.flatMap((chapter) =>
  (chapter.compared ? [chapter.frames] : chapter.frames.map((frame) => [frame])).map((frames) => ({ chapter, frames })),
);
const firstStepOf = (chapter) => steps.findIndex((step) => step.chapter === chapter);
let position = -1;
let timer = null;

const unpack = (text = "") => Array.from(text, (character) => character.codePointAt(0) - story.firstCharacter);
const stepTime = () => STEP_MILLISECONDS / Number(byId("speed").value);

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function use(piece, index) {
  return `<use href="#p${piece - 1}" x="${(index % columns) * cell}" y="${Math.floor(index / columns) * cell}"/>`;
}

// For each cell that a piece has just reached, the offset that it came from. Going back, moves run in reverse.
function offsets(change, direction) {
  const moves = unpack(change?.moves);
  const found = new Map();
  for (let at = 0; at < moves.length; at += 4) {
    const ends = [moves.slice(at, at + 2), moves.slice(at + 2, at + 4)];
    const [from, to] = direction > 0 ? ends : ends.reverse();
    found.set(to[0] * columns + to[1], `${(from[1] - to[1]) * cell}px, ${(from[0] - to[0]) * cell}px`);
  }
  return found;
}

// Pieces that travel alike share a group, so a whole board needs only a few animations.
function pieces(frame, before, change, direction) {
  const cells = unpack(frame.cells);
  const travelled = offsets(change, direction);
  const groups = new Map();
  cells.forEach((piece, index) => {
    const offset = travelled.get(index) ?? "";
    if (piece) groups.set(offset, (groups.get(offset) ?? "") + use(piece, index));
  });
  const inPlace = change && !change.moves && !change.turned;
  const gone = inPlace ? unpack(before.cells).map((piece, index) => (piece && !cells[index] ? use(piece, index) : "")) : [];
  const staying = [...groups].map(([offset, uses]) => `<g class="pieces" data-offset="${offset}">${uses}</g>`);
  return `${staying.join("")}<g class="gone" opacity="0">${gone.join("")}</g>`;
}

function board(frame, before, direction) {
  const change = before && (direction > 0 ? frame : before);
  const figure = element("figure", {}, element("figcaption", {}, frame.title));
  figure.insertAdjacentHTML(
    "beforeend",
    `<svg viewBox="${-margin} ${-margin} ${extent[0]} ${extent[1]}" role="img"><use href="#numbers"/>
       <g class="board"><use href="#ground"/>${frame.under ?? ""}${pieces(frame, before, change, direction)}${frame.over ?? ""}</g>
     </svg>`,
  );
  figure.querySelector("svg").setAttribute("aria-label", frame.title);
  if (change) animate(figure, change, before, direction);
  return figure;
}

function animate(figure, change, before, direction) {
  const duration = stepTime() * 0.7;
  const play = (selector, keyframes, easing = "ease-in-out") =>
    figure.querySelectorAll(selector).forEach((node) => node.animate(keyframes(node), { duration, easing }));
  play('.pieces:not([data-offset=""])', (node) => ({ transform: [`translate(${node.dataset.offset})`, "none"] }), "ease-in");
  play(".gone:not(:empty)", () => ({ opacity: [1, 0] }));
  if (change.turned) {
    // It shrinks on the way, so that its corners stay inside the picture.
    const turn = (degrees, scale) => `rotate(${degrees * direction}deg) scale(${scale})`;
    figure.querySelector(".board").style.transformOrigin = `${(columns * cell) / 2}px ${(rows * cell) / 2}px`;
    play(".board", () => ({ transform: [turn(90, 1), turn(45, 0.72), turn(0, 1)] }));
  }
  if (!before.under) play(".tint", () => ({ opacity: [0, 1] }));
  if (!before.over?.includes("wall")) {
    play(".wall", (node) => {
      node.setAttribute("pathLength", 1);
      return { strokeDasharray: ["1 2", "1 2"], strokeDashoffset: [1, 0] };
    }, "linear");
  }
}

function showChapter(chapter) {
  const first = firstStepOf(chapter);
  const stages = chapter.compared || chapter.frames.length < 2 ? [] : chapter.frames;
  byId("chapter").textContent = chapter.title;
  byId("jump").selectedIndex = story.chapters.indexOf(chapter);
  byId("stages").replaceChildren(...stages.map((frame, index) => element("button", { onclick: () => visit(first + index) }, frame.title)));
  const tables = chapter.frames.filter((frame) => frame.table).map((frame) =>
    element("table", { className: frame.ranked ? "ranked" : "" }, ...frame.table.map((row, index) =>
      element("tr", {}, ...row.split("|").map((text) => element(index ? "td" : "th", {}, text))))));
  byId("table").replaceChildren(...tables);
  byId("table").hidden = !tables.length;
}

function show(target) {
  const next = Math.max(0, Math.min(steps.length - 1, target));
  if (next === position) return;
  const { chapter, frames } = steps[next];
  const last = steps[position];
  const direction = next - position;
  const adjacent = last && Math.abs(direction) === 1 && !chapter.compared && !last.chapter.compared;
  const before = adjacent && !reducedMotion.matches ? last.frames[0] : null;
  position = next;
  if (chapter !== last?.chapter) showChapter(chapter);
  byId("boards").replaceChildren(...frames.map((frame) => board(frame, before, direction)));
  byId("notes").replaceChildren(...chapter.frames.flatMap((frame) => (frame.notes ?? []).map((note) =>
    element("p", { className: frames.includes(frame) ? "current" : "" }, chapter.compared ? `${frame.title}: ${note}` : note))));
  [...byId("stages").children].forEach((button, index) => button.setAttribute("aria-current", chapter.frames[index] === frames[0]));
  byId("position").value = position;
  byId("position").setAttribute("aria-valuetext", `${chapter.title}: ${frames[0].title}`);
  byId("previous").disabled = position === 0;
  byId("next").disabled = position === steps.length - 1;
}

function setPlaying(playing) {
  clearTimeout(timer);
  timer = playing ? setTimeout(advance, stepTime()) : null;
  const button = byId("play");
  button.classList.toggle("playing", playing);
  button.title = playing ? button.dataset.pause : button.dataset.play;
  button.setAttribute("aria-label", button.title);
}

function advance() {
  show(position === steps.length - 1 ? 0 : position + 1);
  setPlaying(position < steps.length - 1);
}

function visit(target) {
  setPlaying(false);
  show(target);
}

function visitChapter(index) {
  if (story.chapters[index]) visit(firstStepOf(story.chapters[index]));
}

const togglePlaying = () => (timer === null ? advance() : setPlaying(false));
const keys = {
  ArrowLeft: () => visit(position - 1),
  ArrowRight: () => visit(position + 1),
  ArrowUp: () => visitChapter(byId("jump").selectedIndex - 1),
  ArrowDown: () => visitChapter(byId("jump").selectedIndex + 1),
  Home: () => visit(0),
  End: () => visit(steps.length - 1),
  " ": togglePlaying,
};

addEventListener("keydown", (event) => {
  // A focused control keeps the keys that it needs itself.
  const owned = event.key === " " ? "button, select" : /Up|Down/.test(event.key) ? "select, #table" : null;
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey || (owned && event.target.matches(owned))) return;
  event.preventDefault();
  keys[event.key]();
});
byId("previous").onclick = keys.ArrowLeft;
byId("next").onclick = keys.ArrowRight;
byId("play").onclick = togglePlaying;
byId("position").max = steps.length - 1;
byId("position").oninput = (event) => visit(Number(event.target.value));
byId("jump").append(...story.chapters.map((chapter) => element("option", {}, chapter.title)));
byId("jump").hidden = story.chapters.length < 2;
byId("jump").onchange = (event) => visitChapter(event.target.selectedIndex);
byId("boards").style.setProperty("--largest", `${Math.max(340, extent[0] * 2)}px`);
// A comparison is the point of its story, so open there.
show(Math.max(0, steps.findIndex((step) => step.chapter.compared)));
