// The sentence browser's view in the page's address, so that it can be reloaded, gone back to, or sent.

const CONTROLS = { a: "system-a", b: "system-b", sort: "sort", show: "filter", search: "search" };
const isSystem = (control) => control.id.startsWith("system-");

/** Sets the controls from the address, or to their defaults where it is silent. Returns the page number. */
function readAddress(query = location.search) {
  const given = new URLSearchParams(query);
  byId("controls").reset();
  for (const [key, id] of Object.entries(CONTROLS)) {
    const control = byId(id);
    if (!given.has(key)) continue;
    if (!control.options) control.value = given.get(key);
    const named = (option) => (isSystem(control) ? option.textContent : option.value) === given.get(key);
    const option = [...(control.options ?? [])].find(named);
    if (option) option.selected = true;
  }
  byId("missing").checked = given.has("missing");
  return Math.max(0, (parseInt(given.get("page")) || 1) - 1);
}

/** With `asStep`, the browser's Back button returns to the view before. */
function writeAddress(page, asStep) {
  const query = new URLSearchParams();
  for (const [key, id] of Object.entries(CONTROLS)) {
    const control = byId(id);
    const value = isSystem(control) ? control.selectedOptions[0].textContent : control.value;
    if (value && !(key === "sort" && value === "order")) query.set(key, value);
  }
  if (byId("missing").checked) query.set("missing", "1");
  if (page) query.set("page", page + 1);
  try {
    history[asStep ? "pushState" : "replaceState"](null, "", `?${query}#sentences`);
  } catch {
    // A page inside Snakemake's own report has no address of its own.
  }
}
