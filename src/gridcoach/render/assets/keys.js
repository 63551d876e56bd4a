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
};

// A click leaves the focus on a button. Space must not then press that button again.
let focusCameByKey = false;
addEventListener("pointerdown", () => (focusCameByKey = false));

function keepsKey(target, key) {
  if (target.matches("textarea")) return true;
  if (key === " ") return focusCameByKey && target.matches("button, select, summary, [tabindex='0']");
  return !/Left|Right|Escape/.test(key) && target.matches("select, pre, [tabindex='0']");
}

function steeredPlayer({ key, target, altKey, ctrlKey, metaKey }) {
  if (!(key in PLAYER_KEYS) || altKey || ctrlKey || metaKey || keepsKey(target, key)) return null;
  return [...document.querySelectorAll("grid-player")].find(isShown);
}

addEventListener("keydown", (event) => {
  focusCameByKey ||= event.key === "Tab";
  const player = steeredPlayer(event);
  if (!player) return;
  if (event.key !== "Escape") event.preventDefault();
  PLAYER_KEYS[event.key](player);
});
// Firefox presses a button when Space comes up.
addEventListener("keyup", (event) => event.key === " " && steeredPlayer(event) && event.preventDefault());
