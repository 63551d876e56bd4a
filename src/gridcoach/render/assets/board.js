// Draws the frames that player.py packed. It knows how things move, and nothing of why.

class BoardPainter {
  static count = 0;

  constructor(story) {
    Object.assign(this, story);
    // Several players share a page, so each gives its shapes ids of their own.
    this.prefix = `board${BoardPainter.count++}-`;
    this.definitions = story.definitions.replace(/ id="|url\(#/g, (start) => start + this.prefix);
  }

  unpack(text = "") {
    return Array.from(text, (character) => character.codePointAt(0) - this.firstCharacter);
  }

  use(piece, index) {
    const [x, y] = [index % this.columns, Math.floor(index / this.columns)];
    return `<use href="#${this.prefix}p${piece - 1}" x="${x * this.cell}" y="${y * this.cell}"/>`;
  }

  // For each cell that a piece has just reached, the offset that it came from. Going back, moves run in reverse.
  offsets(change, direction) {
    const moves = this.unpack(change?.moves);
    const found = new Map();
    for (let at = 0; at < moves.length; at += 4) {
      const ends = [moves.slice(at, at + 2), moves.slice(at + 2, at + 4)];
      const [from, to] = direction > 0 ? ends : ends.reverse();
      found.set(to[0] * this.columns + to[1], `${(from[1] - to[1]) * this.cell}px, ${(from[0] - to[0]) * this.cell}px`);
    }
    return found;
  }

  // Pieces that travel alike share a group, so a whole board needs only a few animations.
  pieces(frame, before, change, direction) {
    const cells = this.unpack(frame.cells);
    const travelled = this.offsets(change, direction);
    const groups = new Map();
    cells.forEach((piece, index) => {
      const offset = travelled.get(index) ?? "";
      if (piece) groups.set(offset, (groups.get(offset) ?? "") + this.use(piece, index));
    });
    const earlier = change && !change.moves && !change.turned ? this.unpack(before.cells) : [];
    const gone = earlier.map((piece, index) => (piece && !cells[index] ? this.use(piece, index) : ""));
    const staying = [...groups].map(([offset, uses]) => `<g class="pieces" data-offset="${offset}">${uses}</g>`);
    return `${staying.join("")}<g class="gone" opacity="0">${gone.join("")}</g>`;
  }

  // The SVG of a frame, with the corner of its first cell at the origin.
  shapes(frame, pieces = this.pieces(frame)) {
    return `<use class="whole" href="#${this.prefix}numbers"/><g class="axes numbers" text-anchor="middle"/>
      <svg class="window" width="${this.columns * this.cell}" height="${this.rows * this.cell}" overflow="visible">
        <g class="board"><use href="#${this.prefix}ground"/>${frame.under ?? ""}${pieces}${frame.over ?? ""}</g>
      </svg>`;
  }

  // With `before`, the frame arrives from that one, forwards or backwards.
  figure(frame, before, direction, duration) {
    const change = frame.cells && before?.cells ? (direction > 0 ? frame : before) : null;
    const figure = element("figure", {}, element("figcaption", { title: frame.title }, frame.title));
    figure.insertAdjacentHTML(
      "beforeend",
      `<svg viewBox="${-this.margin} ${-this.margin} ${this.extent.join(" ")}" role="img">
        ${this.shapes(frame, this.pieces(frame, before, change, direction))}</svg>`,
    );
    figure.querySelector("svg").setAttribute("aria-label", frame.title);
    if (change) this.animate(figure, change, before, direction, duration);
    return figure;
  }

  animate(figure, change, before, direction, duration) {
    const play = (selector, keyframes, easing = "ease-in-out") =>
      figure.querySelectorAll(selector).forEach((node) => node.animate(keyframes(node), { duration, easing }));
    play('.pieces:not([data-offset=""])', (node) => ({ transform: [`translate(${node.dataset.offset})`, "none"] }), "ease-in");
    play(".gone:not(:empty)", () => ({ opacity: [1, 0] }));
    if (change.turned) {
      // It shrinks on the way, so that its corners stay inside the picture.
      const turn = (degrees, scale) => `rotate(${degrees * direction}deg) scale(${scale})`;
      figure.querySelector(".board").style.transformOrigin = `${(this.columns * this.cell) / 2}px ${(this.rows * this.cell) / 2}px`;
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
}
