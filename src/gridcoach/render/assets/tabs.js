// <tab-group> shows one of its panels at a time.

customElements.define("tab-group", class extends HTMLElement {
  connectedCallback() {
    this.tabs = [...this.querySelectorAll(":scope > [role=tablist] > [role=tab]")];
    this.panels = [...this.querySelectorAll(":scope > [role=tabpanel]")];
    this.key = placeKey(this);
    this.tabs.forEach((tab, index) => (tab.onclick = () => this.select(index)));
    this.select(Math.min(recall(this.key) ?? 0, this.tabs.length - 1));
  }

  select(chosen) {
    this.tabs.forEach((tab, index) => tab.setAttribute("aria-selected", index === chosen));
    this.panels.forEach((panel, index) => (panel.hidden = index !== chosen));
    remember(this.key, chosen);
  }
});
