// <trace-view> steps through a recorded run. It remembers its round and what is pinned, by the source's name.

const PLAY_MILLISECONDS = 550;
const MOST_WRITES_LISTED = 300;
const MOST_PHASES_BESIDE = 40;

async function unpacked(text) {
  const bytes = atob(text);
  const array = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) array[at] = bytes.charCodeAt(at);
  return new Response(new Blob([array]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

customElements.define("trace-view", class extends HTMLElement {
  async connectedCallback() {
    const data = await unpacked(this.find(".payload").textContent);
    Object.assign(this, { words: data.words, story: data.story, run: new RecordedRun(data.runs[0]), other: data.runs[1] && new RecordedRun(data.runs[1]) });
    this.memory = { choices: {}, kinds: null, ...recall(`trace ${this.dataset.name}`) };
    this.pane = new StatePane(this, this.find(".own .state"));
    this.find("input[type=range]").max = this.run.steps.length - 1;
    this.listen();
    this.visit(this.opening() ?? this.remembered() ?? this.run.steps[0]);
    new ResizeObserver(() => this.width !== this.clientWidth && this.draw()).observe(this);
    this.classList.add("ready");
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }

  find(selector) {
    return this.querySelector(selector);
  }

  listen() {
    for (const button of this.querySelectorAll("[data-move]")) button.onclick = () => this.move(button.dataset.move);
    this.find("input[type=range]").oninput = ({ target }) => this.visit(this.run.steps[target.value]);
    this.find(".own .state").onclick = ({ target }) => this.select(target.closest(".cell"));
    this.find(".writes .fail").onclick = () => this.select(null);
    this.find(".pieces").ontoggle = () => this.drawPiecesForm();
    this.addEventListener("mouseover", ({ target }) => this.describe(target.closest(".cell")));
  }

  // A report names the step at which things go wrong. It is the first stop, but not after every reload.
  opening() {
    const { opening } = this.dataset;
    if (!opening || this.memory.opening === opening) return null;
    this.memory.opening = opening;
    const [number, line, earlier, beside] = JSON.parse(opening);
    const round = this.run.rounds.find(({ count }) => count === number);
    const steps = round ? this.run.stepsIn(round) : this.run.steps;
    this.firstBeside = beside;
    return steps.filter((node) => node.line === line)[earlier] ?? steps.at(-1);
  }

  // After a save the lines may have moved, so a step is known by its round and its place in that.
  remembered() {
    const { place } = this.memory;
    const { rounds, steps } = this.run;
    if (place && !place.round) return place.isAfter ? steps.at(-1) : steps[Math.min(place.step, steps.length - 1)];
    const inCase = rounds.filter((round) => round.inCase === place?.inCase);
    const round = inCase.find(({ count }) => count >= place.round) ?? inCase.at(-1) ?? rounds[0];
    const phases = round ? this.run.stepsIn(round) : steps;
    return place ? phases[Math.min(place.step, phases.length - 1)] : phases.find((node) => this.isLively(node)) ?? phases[0];
  }

  keep() {
    const [step, round] = [this.run.stepOf(this.current), this.run.roundOf(this.current)];
    const first = round ? this.run.stepsIn(round)[0].step : 0;
    this.memory.place = { inCase: round?.inCase, round: round?.count, step: step.step - first, isAfter: !round && step.start > this.run.rounds[0]?.start };
    remember(`trace ${this.dataset.name}`, this.memory);
  }

  isLively(node) {
    return this.run.changesAny(node, this.run.variables.filter(({ isUsual }) => isUsual)) || Boolean(this.run.printedIn(node));
  }

  target(move) {
    const { run, current } = this;
    if (move === "back" || move === "forward") return run.beside(current, move === "back" ? -1 : 1);
    if (move === "into" || move === "out") return move === "into" ? run.into(current) : run.outOf(current);
    if (move === "first" || move === "last") return run.steps.at(move === "first" ? 0 : -1);
    const [round, direction] = [run.roundOf(current), move === "earlier" ? -1 : 1];
    const next = round ? run.rounds[run.rounds.indexOf(round) + direction] : run.rounds[direction > 0 ? "find" : "findLast"](({ start }) => direction * (start - current.start) >= 0);
    const phases = next ? run.stepsIn(next) : [];
    return phases.find(({ line }) => line === run.stepOf(current).line) ?? phases[0];
  }

  move(move) {
    const wasPlaying = this.classList.contains("playing");
    clearInterval(this.timer);
    this.classList.toggle("playing", move === "play" && !wasPlaying);
    if (move !== "play") this.visit(this.target(move));
    else if (!wasPlaying) this.timer = setInterval(() => (this.target("forward") ? this.visit(this.target("forward")) : this.move("play")), PLAY_MILLISECONDS);
  }

  visit(node) {
    if (!node) return;
    this.current = node.isOpen && node.step === undefined ? this.run.stepsIn(node)[0] : node;
    this.otherPhase = null;
    [this.wantedBeside, this.firstBeside] = [this.firstBeside, null];
    this.keep();
    this.draw();
  }

  choose(key, choice) {
    this.memory.choices[key] = choice;
    this.keep();
    this.draw();
    this.focus({ preventScroll: true });
  }

  draw() {
    const { run, current, words } = this;
    if (!current) return;
    this.width = this.clientWidth;
    const isInside = current.step === undefined || current.kind === "stop" || !run.rounds.length;
    this.parts = this.pane.show(run, current.start, current.end, this.memory.choices, isInside ? current.holder ?? undefined : null);
    this.drawPieces();
    this.drawHeading();
    this.find(".printed").hidden = !(this.find(".printed pre").textContent = run.printedIn(current).slice(0, 20000));
    this.find(".outline").replaceChildren(outlineOf(run, current, words, (node) => this.isLively(node), (node) => this.visit(node)));
    keepVisible(this.find(".outline"), "[aria-current]");
    const source = this.find("source-view");
    source.mark([current.line], current.kind === "stop");
    source.reveal("instant");
    this.find("input[type=range]").value = run.stepOf(current).step;
    for (const button of this.querySelectorAll("[data-move]:not(.play)")) button.ariaDisabled = String(!this.target(button.dataset.move));
    this.drawBeside();
    this.drawSelection();
  }

  drawHeading() {
    const { run, current, words } = this;
    const round = run.roundOf(current) ?? (current.round ? { count: current.round } : null);
    const places = [current.inCase && fill(words.case, { number: current.inCase }), round ? fill(words.round, { number: round.count }) : run.rounds.length && (current.start < run.rounds[0].start || current.inCase ? words.outside : words.afterwards)];
    const form = current.isUnfinished ? words.unfinished : { stop: words.stopped, gap: words.gap, turn: words.afterTurn }[current.kind] ?? (current.called ? words.afterCall : words.afterLine);
    const lacksDetail = !current.children.length && (current.called || current.isLoop) && run.coarseFrom !== null && current.end >= run.coarseFrom;
    this.find(".where").replaceChildren(
      element("strong", {}, places.filter(Boolean).join(", ")),
      element("span", {}, fill(form, { function: current.called, line: current.line, number: current.count })));
    const [line, command] = run.commands[round?.count] ?? [];
    this.find(".command").hidden = !line;
    this.find(".command").replaceChildren(element("span", { className: "muted" }, fill(words.command, { line })), element("code", {}, command ?? ""));
    this.find(".detail").textContent = lacksDetail ? fill(words.noDetail, { number: current.round || 1 }) : "";
  }

  get kinds() {
    return this.memory.kinds ?? this.run.pieces;
  }

  drawPieces() {
    const board = this.find(".own .tiles");
    this.patterns = patternsOf(this.parts);
    if (board) placePieces(board, this.kinds, this.patterns);
    const said = this.kinds.map(({ row, column, direction }) => [row, column, direction].filter(Boolean).join(", ")).join("; ");
    this.find(".pieces").hidden = !board;
    this.find(".pieces summary").textContent = said ? fill(this.memory.kinds ? this.words.pieces : this.words.guessedPieces, { fields: said }) : this.words.noPieces;
  }

  drawPiecesForm() {
    const change = (kinds) => {
      const at = [...this.querySelectorAll(".kind select")].indexOf(document.activeElement);
      this.memory.kinds = kinds;
      this.keep();
      this.draw();
      this.drawPiecesForm();
      this.querySelectorAll(".kind select")[at]?.focus();
    };
    this.find(".pieces > div").replaceChildren(...piecesForm(this.kinds, this.patterns, this.words, change));
  }

  // The other program's or the puzzle's phases of the same round. The one whose board is most like ours is shown first, or else the one in the same place.
  drawBeside() {
    const pane = this.find(".beside-run");
    if (!pane) return;
    const { run, current, other } = this;
    const round = run.roundOf(current);
    const number = round?.count ?? (current.start < (run.rounds[0]?.start ?? 0) ? 0 : -1);
    const phases = other ? this.phasesOf(other, round, number) : this.story?.[number] ?? [];
    const own = round ? run.stepsIn(round).filter((node) => node.called || node.isLoop) : [];
    const place = Math.ceil((phases.length * own.filter(({ step }) => step <= run.stepOf(current).step).length) / own.length) - 1;
    const board = firstBoard(run, this.parts);
    const likeness = (each, at) => equalCells(board, each.cells ?? firstBoard(other, other.parts(each.node.end))) - Math.abs(at - (place || 0)) / phases.length;
    const likenesses = phases.slice(0, MOST_PHASES_BESIDE).map(likeness);
    const phase = phases[this.otherPhase] ?? phases.find(({ title }) => title === this.wantedBeside) ?? phases[likenesses.indexOf(Math.max(...likenesses))];
    pane.querySelector(".phases").replaceChildren(...phases.slice(0, MOST_PHASES_BESIDE).map((each, at) =>
      element("button", { ariaPressed: String(each === phase), onclick: () => { this.otherPhase = at; this.drawBeside(); } }, each.title)));
    const state = pane.querySelector(".state");
    if (!phase) state?.replaceChildren(element("p", { className: "muted" }, this.words.noSuchRound));
    else if (other) new StatePane(this, state).show(other, phase.node.start, phase.node.end, null);
    else {
      const [table] = tablesOf(phase.cells, {});
      const drawing = drawnTable(table, { value: phase.cells, before: phase.before, peak: phase.peak, isBoard: true, room: roomIn(state) });
      state.replaceChildren(element("div", { className: "chips" }, element("p", {}, phase.notes.join(" "))), element("div", { className: "panels" }, element("figure", { className: "panel" }, drawing)));
    }
  }

  phasesOf(other, round, number) {
    const same = round && other.rounds.find(({ count, inCase }) => count === number && (inCase || 1) === (round.inCase || 1));
    const outside = number ? other.steps.at(-1) : other.steps.findLast(({ end }) => end <= (other.rounds[0]?.start ?? Infinity));
    const steps = round ? (same ? other.stepsIn(same) : []) : [outside].filter(Boolean);
    return steps.filter((node) => node.called || node.isLoop || node === steps.at(-1)).map((node) => ({ node, title: titleOf(node, other, this.words) }));
  }

  describe(cell) {
    const part = cell?.closest(".panel, .chip")?.part_;
    if (!part) return;
    const was = "was" in cell ? ` (${fill(this.words.was, { value: written(cell.was, this.run.isPython) || "–" })})` : "";
    cell.title = `${part.name}${cell.steps.map(stepText).join("")} = ${written(cell.item, this.run.isPython)}${was}`;
  }

  select(cell) {
    const part = cell?.closest(".panel, .chip").part_;
    if (cell === null && this.selected === undefined) return;
    this.selected = part && { key: part.key, steps: cell.steps, name: part.name + cell.steps.map(stepText).join(""), writes: this.run.writes(part.variable, [...part.path, ...cell.steps]) };
    this.drawSelection();
  }

  drawSelection() {
    const { selected, current, words } = this;
    this.find(".cell.selected")?.classList.remove("selected");
    this.find(".writes").hidden = !selected;
    if (!selected) return;
    const panel = [...this.querySelectorAll(".own :is(.panel, .chip)")].find(({ part_ }) => part_.key === selected.key);
    [...(panel?.querySelectorAll(".cell") ?? [])].find(({ steps }) => String(steps) === String(selected.steps))?.classList.add("selected");
    this.find(".writes h2").textContent = fill(words.writes, { place: selected.name, count: selected.writes.length });
    const latest = selected.writes.findLastIndex(({ time }) => time <= current.end);
    const first = Math.max(0, latest - MOST_WRITES_LISTED / 2);
    this.find(".writes ol").replaceChildren(...selected.writes.slice(first, first + MOST_WRITES_LISTED).map(({ node, before, after }, at) => {
      const where = [node.inCase && fill(words.case, { number: node.inCase }), node.round && fill(words.round, { number: node.round }), node.kind === "gap" ? words.gap : fill(words.line, { line: node.line })];
      const change = `${written(before, this.run.isPython, 40) || words.new} → ${written(after, this.run.isPython, 40) || words.gone}`;
      return element("li", {}, element("button", { className: first + at > latest ? "later" : "", ariaCurrent: first + at === latest ? "true" : null, onclick: () => this.visit(node) },
        element("span", {}, where.filter(Boolean).join(", ")), element("b", {}, change), element("code", {}, node.code ?? "")));
    }));
    keepVisible(this.find(".writes ol"), "[aria-current]");
  }

  // In a table that has the keyboard's focus, the arrows choose a cell.
  moveSelection(table, [down, right]) {
    const cells = [...table.querySelectorAll(".cell")];
    const at = cells.findIndex((cell) => cell.matches(".selected"));
    this.select(cells[at < 0 ? 0 : at + down * (table.columns ?? 1) + right] ?? cells[at]);
  }
});

function firstBoard(run, parts) {
  const board = parts.find(({ name, variable }) => variable.isUsual && run.boards.includes(name))?.value;
  const [rows, columns] = board?.length ? windowOf(board, run.extents) : [];
  return rows ? board.slice(...rows).map((row) => Array.from(row ?? []).slice(...(columns ?? []))) : [];
}

const equalCells = (one, other) => one.reduce((count, row, r) => count + row.filter((cell, c) => isSame(cell, other[r]?.[c])).length, 0);

function keepVisible(pane, selector) {
  const [outer, inner] = [pane, pane.querySelector(selector)].map((node) => node?.getBoundingClientRect());
  if (inner && (inner.top < outer.top + 24 || inner.bottom > outer.bottom - 24)) pane.scrollTop += inner.top - outer.top - outer.height / 2;
}

const TRACE_KEYS = { ArrowLeft: "back", ArrowRight: "forward", ArrowDown: "into", ArrowUp: "out", PageUp: "earlier", PageDown: "later", Home: "first", End: "last", " ": "play" };
const CELL_MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

addEventListener("keydown", (event) => {
  const { key, target, shiftKey } = event;
  const view = [...document.querySelectorAll("trace-view.ready")].find(isShown);
  if (!view || event.altKey || event.ctrlKey || event.metaKey || target.matches("input:not([type=range]), select, textarea") || keepsKey(target, key === " " ? key : "")) return;
  if (key === "Escape") {
    view.select(null);
    if (view.contains(target)) view.focus({ preventScroll: true });
  } else if (key in CELL_MOVES && focusCameByKey && target.matches(".own .cells")) view.moveSelection(target, CELL_MOVES[key]);
  else if (key in TRACE_KEYS) view.move((shiftKey && { ArrowLeft: "earlier", ArrowRight: "later" }[key]) || TRACE_KEYS[key]);
  else return;
  event.preventDefault();
});
