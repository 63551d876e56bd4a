// Shows the view that the address names. The server draws it, and only the parts that differ are replaced.

const shownParts = {};
let latestRequest = 0;
let shownAddress = null;

async function refresh() {
  const request = ++latestRequest;
  const address = location.hash;
  const response = await ask(serverUrl("/view", { at: address }));
  const view = response?.ok && (await response.json());
  if (!view || request !== latestRequest) return;
  const hasMoved = address !== shownAddress;
  byId("view").dataset.place = shownAddress = address;
  if (hasMoved) closeMenus();
  for (const [id, markup] of Object.entries(view.parts)) {
    if (shownParts[id] !== markup) replacePart(byId(id), (shownParts[id] = markup));
  }
  if (hasMoved) scrollTo(0, (!address.startsWith("#/file/") && recall(`scroll ${address}`)) || 0);
  showCurrentTab();
  if (byId("announcement").textContent !== view.title) byId("announcement").textContent = view.title;
  document.title = `${view.title} · gridcoach`;
  document.dispatchEvent(new Event("refreshed"));
}

function showCurrentTab() {
  const tab = document.querySelector("#bar nav [aria-current]");
  if (tab) tab.parentElement.scrollLeft = tab.offsetLeft + tab.offsetWidth - tab.parentElement.clientWidth;
}

// Returns a way to find the node that stands in this one's place once the part is drawn anew.
function successor(part, node) {
  const identity = (each) => JSON.stringify([each.localName, each.getAttribute("href"), { ...each.dataset }]);
  const alike = () => [...part.querySelectorAll(node.localName)].filter((each) => identity(each) === identity(node));
  const index = alike().indexOf(node);
  return () => alike()[index];
}

// A library that morphs the DOM would be the page's only foreign script, and would have to be shipped with it.
function replacePart(part, markup) {
  const focused = document.activeElement;
  const { selectionStart, selectionEnd } = focused;
  const nextFocused = part.contains(focused) && successor(part, focused);
  const nextMenus = [...part.querySelectorAll(".menu[open]")].map((menu) => successor(part, menu));
  part.innerHTML = markup;
  if (part.id === "editor") restoreDraft();
  for (const pane of part.querySelectorAll("[data-scroll]")) {
    const key = placeKey(pane);
    pane.scrollTop = recall(key) ?? 0;
    pane.onscroll = () => remember(key, pane.scrollTop);
  }
  for (const menu of nextMenus) menu()?.setAttribute("open", "");
  if (!nextFocused) return;
  // Where that node is gone, Tab at least goes on from the same part.
  const next = nextFocused() ?? Object.assign(part, { tabIndex: -1 });
  next.focus({ preventScroll: true });
  if (next.localName === "textarea") next.setSelectionRange(selectionStart, selectionEnd);
}

addEventListener("resize", showCurrentTab);

function go(address) {
  if (address === location.hash) refresh();
  else location.hash = address;
}

addEventListener("hashchange", () => {
  byId("problem").textContent = byId("board-problem").textContent = "";
  refresh();
});

// Where the whole page scrolls, each view keeps its own place in it, but a file's opens at its verdict.
history.scrollRestoration = "manual";
addEventListener("scroll", () => remember(`scroll ${shownAddress}`, scrollY));
