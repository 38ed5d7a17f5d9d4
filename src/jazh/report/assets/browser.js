// The sentence browser's controls: which systems, which sentences, in which order.

const PAGE_SIZE = 10;
const view = { a: null, b: null, numbers: [], page: 0 };
const fold = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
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

function showPage(page) {
  const { a, b, numbers } = view;
  const start = page * PAGE_SIZE;
  if (page < 0 || (page > 0 && start >= numbers.length)) return;
  const shown = numbers.slice(start, start + PAGE_SIZE);
  view.page = page;
  showPhrase(null);
  rows.replaceChildren(...shown.map((number) => sentenceRow(number, a, b, byId("missing").checked)));
  const range = `${start + 1}–${start + shown.length} of ${numbers.length.toLocaleString("en")}`;
  byId("status").textContent = shown.length ? range : "No sentence matches.";
  // Not `disabled`, which would drop the keyboard's focus.
  byId("previous").ariaDisabled = page === 0;
  byId("next").ariaDisabled = start + PAGE_SIZE >= numbers.length;
}

function ngramList(title, orders = []) {
  const search = (ngram) => () => {
    byId("search").value = ngram;
    update();
  };
  const button = ([ngram, lead]) =>
    element("button", { type: "button", onclick: search(ngram) },
      element("span", { lang: targetLanguage }, ngram), element("small", {}, `+${lead}`));
  const lines = orders.filter((ngrams) => ngrams.length).map((ngrams) => element("p", {}, ...ngrams.map(button)));
  return element("div", {}, element("h4", {}, title), ...(lines.length ? lines : [element("small", {}, "None.")]));
}

function showDuel(first, second) {
  const [won, lost] = [index.duels[[first, second]], index.duels[[second, first]]];
  byId("duel").textContent = won
    ? `A − B in BLEU-c4, as a single uncorrected test: ${won.test}.`
    : "A and B are the same system.";
  const lists = [ngramList(`A wins: ${view.a.name}`, won?.won), ngramList(`B wins: ${view.b.name}`, lost?.won)];
  byId("ngrams").querySelector(".grid").replaceChildren(...lists);
}

async function update() {
  const chosen = () => ["system-a", "system-b"].map((id) => byId(id).value);
  const places = chosen();
  const [a, b] = await Promise.all(places.map((place) => load(`system-${place}`)));
  if (`${places}` !== `${chosen()}`) return;
  if (a !== view.a || b !== view.b) {
    Object.assign(view, { a, b });
    showDuel(...places);
  }
  view.numbers = chooseSentences();
  showPage(0);
}

function downloadSentences() {
  const notText = new RegExp(index.notText, "i");
  const cell = (text) => `"${(notText.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
  const header = ["Sentence", "Source", "Reference", view.a.name, view.b.name].map(cell);
  const table = [header, ...view.numbers.map((number) => [number + 1, ...texts(number).map(cell)])];
  const file = new Blob(["\ufeff", ...table.map((row) => `${row.join("\t")}\n`)], { type: "text/tab-separated-values" });
  element("a", { href: URL.createObjectURL(file), download: "sentences.tsv" }).click();
}

byId("controls").addEventListener("input", ({ target }) => (target.id === "missing" ? showPage(view.page) : update()));
byId("controls").addEventListener("submit", (event) => event.preventDefault());
byId("previous").addEventListener("click", () => showPage(view.page - 1));
byId("next").addEventListener("click", () => showPage(view.page + 1));
byId("download").addEventListener("click", downloadSentences);
for (const link of document.querySelectorAll("a[data-a]")) {
  link.addEventListener("click", () => {
    byId("system-a").value = link.dataset.a;
    byId("system-b").value = link.dataset.b;
    update();
  });
}
await update();
