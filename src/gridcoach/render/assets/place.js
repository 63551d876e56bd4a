// Where the reader was, kept for this tab alone, so that a reload or Back returns there.

// A place belongs to the nearest element that names what it shows, and to the n-th node of its kind there.
function placeKey(node) {
  const scope = node.closest("[data-place]") ?? document.body;
  const index = [...scope.querySelectorAll(node.localName)].indexOf(node);
  return [location.pathname, scope.dataset.place, node.localName, index].join(" ");
}

// A browser that forbids storage throws, and the page then merely forgets.
function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}
