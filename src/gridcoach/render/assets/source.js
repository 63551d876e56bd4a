// <source-view> marks the lines that go with the player's slide, and keeps them in sight.

customElements.define("source-view", class extends HTMLElement {
  connectedCallback() {
    this.lines = [...this.querySelectorAll(".line")];
    for (const line of this.lines) {
      // The rest of a wrapped line hangs further in than its start, so the indentation still reads true.
      line.style.setProperty("--hang", `min(${line.textContent.search(/\S|$/) + 4}ch, 50%)`);
    }
    this.blamed = this.dataset.marked.split(" ").filter(Boolean).map(Number);
    this.mark(this.blamed, true);
    // It cannot scroll while it is hidden.
    new ResizeObserver(() => this.reveal("instant")).observe(this);
    this.closest(".report")?.addEventListener("slide", ({ detail }) => {
      const followed = detail.slides.some((slide) => slide.lines);
      const { lines = [], crucial } = detail.slide;
      this.mark(followed ? lines : this.blamed, !followed || Boolean(crucial));
      this.reveal(reducedMotion.matches ? "instant" : "smooth");
    });
  }

  mark(numbers, atFault) {
    this.lines.forEach((line, index) => line.classList.toggle("marked", numbers.includes(index + 1)));
    this.classList.toggle("at-fault", atFault);
  }

  reveal(behavior) {
    const marked = [...this.querySelectorAll(".marked")];
    if (!marked.length) return;
    const [top, bottom] = [marked[0].offsetTop, marked.at(-1).offsetTop + marked.at(-1).offsetHeight];
    const margin = 3 * marked[0].offsetHeight;
    if (top - margin >= this.scrollTop && bottom + margin <= this.scrollTop + this.clientHeight) return;
    this.scrollTo({ top: Math.min(top - margin, (top + bottom - this.clientHeight) / 2), behavior });
  }
});
