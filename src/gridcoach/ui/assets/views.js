// Shows the view that the address names. The server draws it, and only the parts that differ are replaced.

const shownParts = {};
let latestRequest = 0;

async function refresh() {
  const request = ++latestRequest;
  const address = location.hash;
  const response = await ask(serverUrl("/view", { at: address }));
  const view = response?.ok && (await response.json());
  if (!view || request !== latestRequest) return;
  byId("view").dataset.place = address;
  for (const [id, markup] of Object.entries(view.parts)) {
    if (shownParts[id] !== markup) replacePart(byId(id), (shownParts[id] = markup));
  }
  if (byId("announcement").textContent !== view.title) byId("announcement").textContent = view.title;
  document.title = `${view.title} · gridcoach`;
  document.dispatchEvent(new Event("refreshed"));
}

function replacePart(part, markup) {
  const identity = (node) => node.getAttribute("href") ?? JSON.stringify({ ...node.dataset });
  const focused = part.contains(document.activeElement) && identity(document.activeElement);
  part.innerHTML = markup;
  if (part.id === "editor") restoreDraft();
  for (const pane of part.querySelectorAll("[data-scroll]")) {
    const key = placeKey(pane);
    pane.scrollTop = recall(key) ?? 0;
    pane.onscroll = () => remember(key, pane.scrollTop);
  }
  if (focused) [...part.querySelectorAll("a, button")].findLast((node) => identity(node) === focused)?.focus();
}

function go(address) {
  if (address === location.hash) refresh();
  else location.hash = address;
}

addEventListener("hashchange", () => {
  byId("problem").textContent = "";
  refresh();
});
