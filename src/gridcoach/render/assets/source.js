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
    // The marked lines need not all fit on screen, so each is also a button in the header.
    this.parentElement.querySelector(".marks")?.replaceChildren(...this.marked.map((line) =>
      element("button", { onclick: () => this.centre(line) }, line.dataset.line)));
  }

  // It shows the first marked line, which is the main one.
  reveal(behavior) {
    const [main] = this.marked;
    if (main && Math.abs(main.offsetTop - this.scrollTop - this.clientHeight / 2) > this.clientHeight / 4) {
      this.centre(main, behavior);
    }
  }

  centre(line, behavior = reducedMotion.matches ? "instant" : "smooth") {
    this.scrollTo({ top: line.offsetTop + line.offsetHeight - this.clientHeight / 2, behavior });
  }
});
