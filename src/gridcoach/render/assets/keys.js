// The keyboard steers the player that is on screen, from anywhere on the page.

const PLAYER_KEYS = {
  ArrowLeft: (player) => player.visit(player.position - 1),
  ArrowRight: (player) => player.visit(player.position + 1),
  ArrowUp: (player) => player.visitChapter(player.chapter - 1),
  ArrowDown: (player) => player.visitChapter(player.chapter + 1),
  Home: (player) => player.visit(0),
  End: (player) => player.visit(player.slides.length - 1),
  Escape: (player) => player.enlarge(false),
  " ": (player) => player.togglePlaying(),
  "+": (player) => player.zoom.change(1),
  "=": (player) => player.zoom.change(1),
  "-": (player) => player.zoom.change(-1),
};
const SCROLL_KEYS = ["ArrowUp", "ArrowDown", "Home", "End", " "];
const ZOOMED_MOVES = { ArrowLeft: [0, -2], ArrowRight: [0, 2], ArrowUp: [-2, 0], ArrowDown: [2, 0] };

// A click leaves the focus on a button. Space must not then press that button again.
let focusCameByKey = false;
addEventListener("pointerdown", () => (focusCameByKey = false));

function keepsKey(target, key) {
  if (target.matches("textarea")) return true;
  if (key === " ") return focusCameByKey && target.matches("button, select, summary, [tabindex='0']");
  return SCROLL_KEYS.includes(key) && target.matches("select, pre, [tabindex='0']");
}

function isInSight(player) {
  const { top, bottom, height } = player.part(".boards").getBoundingClientRect();
  return height > 0 && Math.min(bottom, innerHeight) - Math.max(top, 0) >= Math.min(height, innerHeight) / 2;
}

// On a page that scrolls, the keys for that go to a player only once the reader has turned to it.
function steeredPlayer({ key, target, altKey, ctrlKey, metaKey }) {
  if (!(key in PLAYER_KEYS) || altKey || ctrlKey || metaKey || keepsKey(target, key)) return null;
  const player = [...document.querySelectorAll("grid-player")].find(isInSight);
  const wouldScroll = SCROLL_KEYS.includes(key) && document.documentElement.scrollHeight > innerHeight + 1;
  return !wouldScroll || player?.matches(":focus-within, .enlarged") ? player : null;
}

addEventListener("keydown", (event) => {
  focusCameByKey ||= event.key === "Tab";
  const player = steeredPlayer(event);
  if (!player) return;
  if (event.key !== "Escape") event.preventDefault();
  if (event.shiftKey && player.zoom.level && event.key in ZOOMED_MOVES) player.zoom.move(ZOOMED_MOVES[event.key]);
  else PLAYER_KEYS[event.key](player);
});
// Firefox presses a button when Space comes up.
addEventListener("keyup", (event) => event.key === " " && steeredPlayer(event) && event.preventDefault());
