// <source-view> marks some lines, and keeps the first of them in sight.

customElements.define("source-view", class extends HTMLElement {
  connectedCallback() {
    this.lines = [...this.querySelectorAll(".line")];
    for (const line of this.lines) {
      // The rest of a wrapped line hangs further in than its start, so the indentation still reads true.
      line.style.setProperty("--hang", `${Math.min(line.textContent.search(/\S|$/) + 4, 24)}ch`);
    }
    this.mark(this.dataset.marked.split(" ").filter(Boolean).map(Number), true);
    // It cannot scroll while it is hidden.
    new ResizeObserver(() => this.reveal("instant")).observe(this);
  }

  mark(numbers, atFault) {
    this.lines.forEach((line, index) => line.classList.toggle("marked", numbers.includes(index + 1)));
    this.classList.toggle("at-fault", atFault);
    this.marked = numbers.map((number) => this.lines[number - 1]).filter(Boolean);
    // The marked lines need not all fit on screen, so each is also a button in the header.
    this.parentElement.querySelector(".marks")?.replaceChildren(...this.marked.map((line) =>
      element("button", { className: line.matches(".unsure") ? "unsure" : "", onclick: () => this.centre(line) }, line.dataset.line)));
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
