// Shows a part of a large board, and the same part of each board beside it. Dragging moves the part.

const FEWEST_CELLS_ACROSS = 6;
const MOST_NUMBERS_ACROSS = 20;

class Zoom {
  level = 0;

  constructor(player) {
    this.player = player;
    this.boards = player.part(".boards");
    this.size = [player.painter.rows, player.painter.columns];
    this.centre = this.size.map((length) => length / 2);
    this.buttons = [player.part(".closer"), player.part(".further")];
    if (!this.buttons[0]) return;
    this.buttons[0].onclick = () => this.change(1);
    this.buttons[1].onclick = () => this.change(-1);
    this.boards.onpointerdown = (event) => this.level && this.drag(event);
  }

  span(level = this.level) {
    return this.size.map((length) => Math.ceil(length / 2 ** level));
  }

  allows(level) {
    return level === 0 || (level > 0 && Math.max(...this.span(level)) >= FEWEST_CELLS_ACROSS);
  }

  // The first closer look is at what the slide marks.
  change(step) {
    if (!this.buttons[0] || !this.allows(this.level + step)) return;
    const mark = this.player.slide.frames.findLast((frame) => frame.mark)?.mark;
    if (this.level === 0 && mark) this.centre = mark.map((index) => index + 0.5);
    this.level += step;
    this.draw();
  }

  // By a number of rows and columns.
  move(distance, from = this.centre) {
    const span = this.span();
    this.centre = from.map((at, axis) => this.within(at, axis, span) + distance[axis]);
    this.draw();
  }

  within(centre, axis, span) {
    return Math.max(span[axis] / 2, Math.min(this.size[axis] - span[axis] / 2, centre));
  }

  drag(start) {
    const { extent, cell } = this.player.painter;
    const width = this.boards.querySelector("svg").getBoundingClientRect().width * ((this.size[1] * cell) / extent[0]);
    const [from, pixels] = [this.centre, width / this.span()[1]];
    this.boards.setPointerCapture(start.pointerId);
    this.boards.onpointermove = ({ x, y }) => this.move([(start.y - y) / pixels, (start.x - x) / pixels], from);
    this.boards.onlostpointercapture = () => (this.boards.onpointermove = null);
  }

  draw() {
    if (!this.buttons[0]) return;
    const [span, { cell }] = [this.span(), this.player.painter];
    const corner = this.centre.map((at, axis) => Math.round(this.within(at, axis, span) - span[axis] / 2));
    const box = [corner[1], corner[0], span[1], span[0]].map((cells) => cells * cell).join(" ");
    const axes = this.level ? this.numbers(0, corner[0], span[0]) + this.numbers(1, corner[1], span[1]) : "";
    for (const board of this.boards.querySelectorAll(".window")) board.setAttribute("viewBox", box);
    for (const group of this.boards.querySelectorAll(".axes")) group.innerHTML = axes;
    this.player.classList.toggle("zoomed", this.level > 0);
    this.buttons.forEach((button, index) => button.setAttribute("aria-disabled", !this.allows(this.level + 1 - 2 * index)));
  }

  numbers(axis, first, count) {
    const { cell, margin, numberedAt } = this.player.painter;
    const [size, step] = [margin * 0.55, Math.ceil(count / MOST_NUMBERS_ACROSS)];
    return Array.from({ length: count }, (_, index) => {
      const [along, across] = [((index * cell + numberedAt) * this.size[axis]) / count, -margin * 0.62];
      const [x, y] = axis ? [along, across] : [across, along];
      return (first + index) % step ? "" : `<text x="${x}" y="${y + size * 0.36}" font-size="${size}">${first + index}</text>`;
    }).join("");
  }
}
