// <grid-player> steps through slides, and tells the page which one is showing by a "slide" event.

const STEP_MILLISECONDS = 1100;

customElements.define("grid-player", class extends HTMLElement {
  position = -1;
  timer = null;

  connectedCallback() {
    const story = JSON.parse(this.part("script").textContent);
    this.slides = story.slides;
    this.painter = new BoardPainter(story);
    this.zoom = new Zoom(this);
    this.key = placeKey(this);
    this.starts = [...this.slides.keys()].filter((at) => this.slides[at].chapter !== this.slides[at - 1]?.chapter);
    this.insertAdjacentHTML("beforeend", `<svg class="definitions" aria-hidden="true">${this.painter.definitions}</svg>`);
    this.style.cssText = `--width: ${story.extent[0]}; --height: ${story.extent[1]}`;
    this.classList.toggle("compares", this.slides.some((slide) => slide.frames.length > 1));
    this.classList.toggle("staged", this.starts.length < this.slides.length);
    this.part(".save").onclick = () => savePicture(this.painter, this.slide, `gridcoach-${this.position + 1}.png`);
    this.part(".enlarge").onclick = () => this.enlarge(!this.classList.contains("enlarged"));
    if (this.part(".controls")) this.connectControls();
    const remembered = recall(this.key);
    this.show(remembered ?? this.slides.findIndex((slide) => slide.crucial));
    if (this.closest("[data-autoplay]") && !remembered && isShown(this) && !reducedMotion.matches) this.playOnceInSight();
  }

  playOnceInSight() {
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.at(-1).isIntersecting) return;
      watcher.disconnect();
      if (this.position === 0) this.setPlaying(true);
    }, { threshold: 0.9 });
    watcher.observe(this.part(".boards"));
  }

  disconnectedCallback() {
    clearTimeout(this.timer);
  }

  connectControls() {
    this.part(".back").onclick = () => this.visit(this.position - 1);
    this.part(".forward").onclick = () => this.visit(this.position + 1);
    this.part(".play").onclick = () => this.togglePlaying();
    this.part(".position").max = this.slides.length - 1;
    this.part(".position").oninput = ({ target }) => this.visit(Number(target.value));
    this.part(".jump").append(...this.starts.map((at) => element("option", {}, this.slides[at].chapter)));
    this.part(".jump").hidden = this.starts.length < 2;
    this.part(".jump").onchange = ({ target }) => this.visitChapter(target.selectedIndex);
    this.setPlaying(false);
  }

  part(selector) {
    return this.querySelector(selector);
  }

  get slide() {
    return this.slides[this.position];
  }

  get chapter() {
    return this.starts.findLastIndex((start) => start <= this.position);
  }

  get stepTime() {
    return STEP_MILLISECONDS / Number(this.part(".speed")?.value ?? 1);
  }

  show(target) {
    const next = Math.max(0, Math.min(this.slides.length - 1, target));
    if (next === this.position) return;
    const [last, lastChapter, direction] = [this.slide, this.chapter, next - this.position];
    this.position = next;
    const { frames } = this.slide;
    const moving = Math.abs(direction) === 1 && last?.frames.length === frames.length && !reducedMotion.matches;
    this.part(".boards").style.setProperty("--count", frames.length);
    this.part(".boards").replaceChildren(...frames.map((frame, index) =>
      this.painter.figure(frame, moving ? last.frames[index] : null, direction, this.stepTime * 0.65)));
    this.zoom.draw();
    this.describe(this.chapter !== lastChapter);
    if (this.part(".controls")) this.showPosition();
    remember(this.key, this.position);
  }

  describe(newChapter) {
    const first = this.starts[this.chapter];
    const slides = this.slides.slice(first, this.starts[this.chapter + 1]);
    const current = (slide) => (slide === this.slide ? "current" : "");
    if (newChapter) {
      Object.assign(this.part(".chapter"), { textContent: this.slide.chapter, title: this.slide.chapter });
      this.part(".stages").replaceChildren(...slides.map((slide, index) =>
        element("button", { className: slide.crucial ? "crucial" : "", onclick: () => this.visit(first + index) }, slide.title)));
    }
    [...this.part(".stages").children].forEach((button, index) => button.setAttribute("aria-current", slides[index] === this.slide));
    this.part(".stages").scrollLeft = this.part("[aria-current=true]").offsetLeft - this.part(".stages").clientWidth / 2;
    this.part(".notes").replaceChildren(...slides.flatMap((slide) =>
      (slide.notes ?? []).map((note) => element("p", { className: current(slide) }, note))));
    this.part(".legend").textContent = this.slide.legend ?? "";
    this.part(".table").replaceChildren(...slides.filter((slide) => slide.table).map((slide) =>
      element("table", { className: `${current(slide)} ${slide.ranked ? "ranked" : ""}` }, ...slide.table.map((row, index) =>
        element("tr", {}, ...row.split("|").map((text) => element(index ? "td" : "th", {}, text)))))));
    this.part(".commentary").scrollTop = 0;
    this.classList.toggle("at-fault", Boolean(this.slide.crucial));
  }

  showPosition() {
    this.part(".position").value = this.position;
    this.part(".position").setAttribute("aria-valuetext", `${this.slide.chapter}: ${this.slide.title}`);
    this.part(".jump").selectedIndex = this.chapter;
    // A button that is truly disabled would drop the keyboard's focus.
    this.part(".back").setAttribute("aria-disabled", this.position === 0);
    this.part(".forward").setAttribute("aria-disabled", this.position === this.slides.length - 1);
  }

  setPlaying(playing) {
    const button = this.part(".play");
    if (!button) return;
    clearTimeout(this.timer);
    this.timer = playing ? setTimeout(() => this.advance(), this.stepTime) : null;
    button.classList.toggle("playing", playing);
    button.title = button.ariaLabel = playing ? button.dataset.pause : button.dataset.play;
  }

  advance() {
    this.show((this.position + 1) % this.slides.length);
    this.setPlaying(this.position < this.slides.length - 1 && isShown(this));
  }

  togglePlaying() {
    if (this.timer === null) this.advance();
    else this.setPlaying(false);
  }

  visit(target) {
    this.setPlaying(false);
    this.show(target);
  }

  visitChapter(index) {
    if (index in this.starts) this.visit(this.starts[index]);
  }

  enlarge(enlarged) {
    this.classList.toggle("enlarged", enlarged);
    this.part(".enlarge").setAttribute("aria-pressed", enlarged);
  }
});
