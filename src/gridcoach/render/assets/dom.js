// Small helpers for the other scripts.

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const isShown = (node) => node.getClientRects().length > 0;

// Listens on the document, so that it also serves what is put there later.
function onEach(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}
