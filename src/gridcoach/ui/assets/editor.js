// The box for a board of the learner's own. Its text outlives a reload.

const draftKey = (fileId) => `board ${fileId}`;

function restoreDraft() {
  const box = byId("board");
  if (box) box.value = recall(draftKey(box.dataset.file)) ?? box.value;
}

const runOwnBoard = () => document.querySelector("#editor > [data-do=try]").click();

onEach("input", "#board", (box) => remember(draftKey(box.dataset.file), box.value));
onEach("keydown", "#board", (box, { key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && runOwnBoard());
