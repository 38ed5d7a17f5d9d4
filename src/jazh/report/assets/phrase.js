// The card that says where a phrase came from, for the pointer, a finger and the keyboard.

const SCORE_NAMES = ["p(s|t)", "lex(s|t)", "p(t|s)", "lex(t|s)"];
const EXAMPLES_SHOWN = 3;
const CARD_HEIGHT = 320;
let activePhrase = null;

function withMark(line, part, lang) {
  const at = line.indexOf(part);
  const mark = part ? element("mark", {}, part) : "";
  return element("span", { lang }, line.slice(0, at), mark, line.slice(at + part.length));
}

async function trainingExamples(source, target) {
  const holding = (await load("examples")).filter((pair) => pair[0].includes(source) && pair[1].includes(target));
  const shown = holding
    .slice(0, EXAMPLES_SHOWN)
    .map((pair) => element("p", {}, withMark(pair[0], source, sourceLanguage), withMark(pair[1], target, targetLanguage)));
  return [element("small", {}, shown.length ? "Training pairs that hold it" : "This page has no training pair for it."), ...shown];
}

async function showPhrase(phrase) {
  if (phrase === activePhrase) return;
  activePhrase = phrase;
  const card = byId("phrase");
  for (const node of byId("rows").querySelectorAll(".active")) node.classList.remove("active");
  card.hidden = !phrase;
  if (!phrase) return;

  const { from, to, target, scores } = phrase.link;
  const row = phrase.closest("li");
  const span = [...row.querySelector(".source").children].filter(({ offset }) => from <= offset && offset < to);
  for (const node of [phrase, ...span]) node.classList.add("active");
  const source = span.map((node) => node.textContent).join("");
  const figures = scores.map((score, place) => element("span", {}, element("small", {}, SCORE_NAMES[place]), `${score}`));
  card.replaceChildren(
    element("h4", {}, element("span", { lang: sourceLanguage }, source), " → ",
      target ? element("span", { lang: targetLanguage }, target) : "nothing"),
    scores.length ? element("div", {}, ...figures) : element("small", {}, "Not in the phrase table, so it was copied."),
  );
  const { top, bottom } = row.getBoundingClientRect();
  const above = card.classList.toggle("above", innerHeight - bottom < Math.min(top, CARD_HEIGHT));
  card.style.top = `${row.offsetTop + (above ? 0 : row.offsetHeight)}px`;
  const examples = scores.length ? await trainingExamples(source.trim(), target.trim()) : [];
  if (phrase === activePhrase) card.append(...examples);
}

/** The phrase under the pointer; over the source, the first output's phrase that covers the character. */
function pointedPhrase(node) {
  if (node.offset === undefined) return node.closest(".phrase");
  const phrases = [...node.closest("li").querySelectorAll(".phrase")];
  return phrases.find(({ link }) => link.from <= node.offset && node.offset < link.to) ?? null;
}

function stepPhrase(event) {
  if (event.key === "Escape") showPhrase(null);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const phrases = [...event.target.querySelectorAll(".phrase")];
  showPhrase(phrases.at((phrases.indexOf(activePhrase) + step) % phrases.length));
}

const rows = byId("rows");
for (const type of ["mousemove", "click"]) rows.addEventListener(type, ({ target }) => showPhrase(pointedPhrase(target)));
rows.addEventListener("mouseleave", () => showPhrase(null));
rows.addEventListener("focusin", ({ target }) => target.contains(activePhrase) || showPhrase(target.querySelector(".phrase")));
rows.addEventListener("focusout", ({ target }) => target.contains(activePhrase) && showPhrase(null));
rows.addEventListener("keydown", stepPhrase);
