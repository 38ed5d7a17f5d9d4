// The sentence browser's controls: which systems, which sentences, in which order.

const PAGE_SIZE = 10;
const view = { a: null, b: null, numbers: [], page: 0 };
const texts = (number) => [index.sources, index.references, view.a.lines, view.b.lines].map((lines) => lines[number]);

function chooseSentences() {
  const { a, b } = view;
  const query = fold(byId("search").value);
  const filter = byId("filter").value;
  const key = {
    order: (number) => number,
    a: (number) => b.chrf[number] - a.chrf[number],
    b: (number) => a.chrf[number] - b.chrf[number],
    worst: (number) => a.chrf[number],
    longest: (number) => -index.sources[number].length,
  }[byId("sort").value];
  return (a.faults[filter] ?? [...index.sources.keys()])
    .filter((number) => filter !== "differ" || a.lines[number] !== b.lines[number])
    .filter((number) => !query || texts(number).some((text) => fold(text).includes(query)))
    .sort((first, second) => key(first) - key(second));
}

function showPage(wanted) {
  const { a, b, numbers } = view;
  const page = Math.max(0, Math.min(wanted, Math.ceil(numbers.length / PAGE_SIZE) - 1));
  const start = page * PAGE_SIZE;
  const shown = numbers.slice(start, start + PAGE_SIZE);
  const options = { showMissing: byId("missing").checked, query: fold(byId("search").value) };
  view.page = page;
  closeCard();
  rows.replaceChildren(...shown.map((number) => sentenceRow(number, a, b, options)));
  const range = `${start + 1}–${start + shown.length} of ${numbers.length.toLocaleString("en")}`;
  for (const place of ["", "-below"]) {
    byId(`status${place}`).textContent = shown.length ? range : "No sentence matches.";
    // Not `disabled`, which would drop the keyboard's focus.
    byId(`previous${place}`).ariaDisabled = page === 0;
    byId(`next${place}`).ariaDisabled = start + PAGE_SIZE >= numbers.length;
  }
}

function ngramList(title, orders = []) {
  const search = (ngram) => () => {
    byId("search").value = ngram;
    changeView(0, true);
  };
  const button = ([ngram, lead]) =>
    element("button", { type: "button", onclick: search(ngram) },
      element("span", { lang: targetLanguage }, ngram), element("small", {}, `+${lead}`));
  const lines = orders.filter((ngrams) => ngrams.length).map((ngrams) => element("p", {}, ...ngrams.map(button)));
  return element("div", {}, element("h4", {}, title), ...(lines.length ? lines : [element("small", {}, "None.")]));
}

function showComparison(first, second) {
  const [won, lost] = [index.comparisons[[first, second]], index.comparisons[[second, first]]];
  const test = won ? `A − B in BLEU-c4: ${won.test}.` : "A and B are the same system.";
  const withheld = [view.a, view.b].filter((system) => system.withheld).map((system) => system.name);
  const note = withheld.length ? ` The output of ${withheld[0]} is training text, which this copy of the page does not have.` : "";
  byId("comparison").textContent = test + note;
  const lists = [ngramList(`A wins: ${view.a.name}`, won?.won), ngramList(`B wins: ${view.b.name}`, lost?.won)];
  byId("ngrams").querySelector(".grid").replaceChildren(...lists);
}

async function loadSystem(place) {
  const system = await load(`system-${place}`);
  if (!system.lines) {
    const lines = await loadTraining(`lines-${place}`);
    Object.assign(system, { lines: lines ?? index.sources.map(() => ""), withheld: !lines });
  }
  return system;
}

/** Shows what the controls say. */
async function update(page) {
  const chosen = () => ["system-a", "system-b"].map((id) => byId(id).value);
  const places = chosen();
  const [a, b] = await Promise.all(places.map(loadSystem));
  if (`${places}` !== `${chosen()}`) return;
  if (a !== view.a || b !== view.b) {
    Object.assign(view, { a, b });
    showComparison(...places);
  }
  view.numbers = chooseSentences();
  showPage(page);
}

function changeView(page, asStep) {
  writeAddress(page, asStep);
  return update(page);
}

function downloadSentences() {
  const { a, b } = view;
  const notText = new RegExp(index.notText, "i");
  const cell = (text) => `"${(notText.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
  const header = ["Sentence", "Source", "Reference", a.name, b.name, `chrF ${a.name}`, `chrF ${b.name}`].map(cell);
  const row = (number) => [number + 1, ...texts(number).map(cell), a.chrf[number], b.chrf[number]];
  const lines = [header, ...view.numbers.map(row)].map((cells) => `${cells.join("\t")}\n`);
  const file = new Blob(["\ufeff", ...lines], { type: "text/tab-separated-values" });
  element("a", { href: URL.createObjectURL(file), download: "sentences.tsv" }).click();
}

// Each keystroke of a search is no step of its own in the history.
byId("controls").addEventListener("input", ({ target }) => changeView(target.id === "missing" ? view.page : 0, target.id !== "search"));
byId("controls").addEventListener("submit", (event) => event.preventDefault());
byId("download").addEventListener("click", downloadSentences);
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    showPage(view.page + Number(button.dataset.step));
    writeAddress(view.page, false);
    if (button.id.endsWith("-below")) byId("browser").scrollIntoView();
  });
}
for (const link of document.querySelectorAll(".finding a")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    changeView(readAddress(link.getAttribute("href").split("#")[0]), true);
    byId("sentences").scrollIntoView();
  });
}
addEventListener("popstate", () => update(readAddress()));
await update(readAddress());
