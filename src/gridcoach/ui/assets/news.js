// Listens to the server: a save brings its file into view, and a run shows its progress.

let events = null;
let known = null;

function hear(state) {
  const [savedAt, savedFile] = state.saved ?? [];
  const isNewSave = known && savedAt > (known.saved?.[0] ?? -1);
  const changed = state.revision !== known?.revision;
  known = state;
  if (isNewSave && byId("board")?.dataset.file === savedFile) runOwnBoard();
  else if (isNewSave) go(`#/file/${savedFile}`);
  else if (changed) refresh();
  showProgress();
}

function showProgress() {
  const place = document.querySelector(".progress");
  if (place && known?.progress?.file === place.dataset.file && place.markup !== known.progress.html) {
    place.innerHTML = place.markup = known.progress.html;
  }
}

// A browser allows a server only six connections, so a tab out of sight gives up its own.
function listenWhileVisible() {
  events?.close();
  if (document.hidden && known) return;
  events = new EventSource(serverUrl("/events"));
  events.onopen = () => showStopped(false);
  events.onerror = () => showStopped(true);
  events.onmessage = ({ data }) => {
    hear(JSON.parse(data));
    if (document.hidden) events.close();
  };
}

document.addEventListener("refreshed", showProgress);
document.addEventListener("visibilitychange", listenWhileVisible);
listenWhileVisible();
