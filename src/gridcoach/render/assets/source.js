// <source-view> marks the lines that go with the player's slide, and keeps them in sight.

customElements.define("source-view", class extends HTMLElement {
  connectedCallback() {
    this.lines = [...this.querySelectorAll(".line")];
    for (const line of this.lines) {
      // The rest of a wrapped line hangs further in than its start, so the indentation still reads true.
      line.style.setProperty("--hang", `${Math.min(line.textContent.search(/\S|$/) + 4, 24)}ch`);
    }
    this.blamed = this.dataset.marked.split(" ").filter(Boolean).map(Number);
    this.mark(this.blamed, true);
    // It cannot scroll while it is hidden.
    new ResizeObserver(() => this.reveal("instant")).observe(this);
    this.closest(".report")?.addEventListener("slide", ({ detail }) => {
      const followed = detail.slides.some((slide) => slide.lines);
      const { lines = [], crucial } = detail.slide;
      this.mark(followed ? lines : this.blamed, !followed || Boolean(crucial));
      this.reveal();
    });
  }

  mark(numbers, atFault) {
    this.lines.forEach((line, index) => line.classList.toggle("marked", numbers.includes(index + 1)));
    this.classList.toggle("at-fault", atFault);
    this.marked = numbers.map((number) => this.lines[number - 1]).filter(Boolean);
    // The marked lines need not all fit on screen, so each run of them is also a button in the header.
    const firsts = numbers.filter((number) => !numbers.includes(number - 1));
    const lasts = numbers.filter((number) => !numbers.includes(number + 1));
    this.parentElement.querySelector(".marks")?.replaceChildren(...firsts.map((first, run) =>
      element("button", { onclick: () => this.centre(this.lines[first - 1], this.lines[lasts[run] - 1]) },
        first === lasts[run] ? first : `${first}–${lasts[run]}`)));
  }

  // It shows the stretch that holds most of the marked lines.
  reveal(behavior) {
    const room = this.clientHeight * 0.8;
    const from = (first) => this.marked.filter(({ offsetTop }) => offsetTop >= first.offsetTop && offsetTop < first.offsetTop + room);
    const [best] = this.marked.map(from).sort((one, other) => other.length - one.length);
    if (!best?.length) return;
    const inSight = ({ offsetTop }) => Math.abs(offsetTop - this.scrollTop - this.clientHeight / 2) < room / 2;
    if (!best.every(inSight)) this.centre(best[0], best.at(-1), behavior);
  }

  centre(first, last, behavior = reducedMotion.matches ? "instant" : "smooth") {
    this.scrollTo({ top: (first.offsetTop + last.offsetTop + last.offsetHeight - this.clientHeight) / 2, behavior });
  }
});
