// A button with data-do posts its other data as a command.

onEach("click", "button[data-do]", async (button) => {
  const { do: name, ...fields } = button.dataset;
  const hasInput = name === "try" || name === "trace";
  if (hasInput) {
    fields.board ??= byId("board").value;
    fields.round = byId("first-round")?.value ?? "";
    remember(draftKey(fields.file, name), fields.board);
    restoreDraft();
  }
  if (name === "repair") fields.text = byId("repair").value;
  const response = await ask(serverUrl(`/do/${name}`), { method: "POST", body: new URLSearchParams(fields) });
  if (!response) return;
  const complaint = byId(hasInput && byId("board") ? "board-problem" : "problem");
  complaint.textContent = response.ok ? "" : await response.text();
  if (!response.ok) return;
  // The arrow keys now step through the run.
  if (name === "trace") document.activeElement.blur();
  if (name === "speak") location.reload();
  else go((await response.json()).go);
});
