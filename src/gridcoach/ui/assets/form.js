// The form for a new problem. Its text outlives a reload, and its format is shown by what it draws.

const FORM_DRAFT = "new problem";
const PREVIEW_DELAY_MILLISECONDS = 250;
let latestPreview = 0;
let previewTimer = null;

const fieldsOf = (form) => Object.fromEntries(new FormData(form));
const post = (path, fields) => ask(serverUrl(path), { method: "POST", body: new URLSearchParams(fields) });

// Until the learner has touched the format or vouched for it, it follows the sample.
async function showPreview(form) {
  const request = latestPreview;
  const { sample, format, is_checked } = fieldsOf(form);
  const response = await post("/preview", { sample, format: is_checked ? format : "" });
  const reply = response?.ok && (await response.json());
  if (!reply || request !== latestPreview || !form.isConnected) return;
  if (!is_checked) form.elements.format.value = reply.format;
  byId("preview").innerHTML = reply.html;
}

onEach("input", ".problem-form", (form, { target }) => {
  if (target.name === "format") form.elements.is_checked.checked = true;
  remember(FORM_DRAFT, fieldsOf(form));
  byId("form-problem").textContent = "";
  if (!["sample", "format", "is_checked"].includes(target.name)) return;
  latestPreview++;
  clearTimeout(previewTimer);
  previewTimer = setTimeout(showPreview, PREVIEW_DELAY_MILLISECONDS, form);
});

onEach("submit", ".problem-form", async (form, event) => {
  event.preventDefault();
  const response = await post("/do/create", fieldsOf(form));
  if (!response) return;
  byId("form-problem").textContent = response.ok ? "" : await response.text();
  if (!response.ok) return;
  remember(FORM_DRAFT, null);
  go((await response.json()).go);
});

document.addEventListener("refreshed", () => {
  const form = document.querySelector(".problem-form");
  if (!form || form.isRestored) return;
  form.isRestored = true;
  for (const [name, value] of Object.entries(recall(FORM_DRAFT) ?? {})) {
    form.elements[name][name === "is_checked" ? "checked" : "value"] = value;
  }
  showPreview(form);
});
