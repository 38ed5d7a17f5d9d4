// The card that says where a phrase came from, for the pointer, a finger and the keyboard.

const SCORE_NAMES = ["p(s|t)", "lex(s|t)", "p(t|s)", "lex(t|s)"];
const EXAMPLES_SHOWN = 3;
const MARGIN = 8; // pixels between the card and the window's edge
const LINGER = 300; // milliseconds in which the pointer may reach the card
const card = byId("phrase");
const rows = byId("rows");
let activePhrase = null;
let pinned = false;
let closing = null;

function withMark(line, part, lang) {
  const at = line.indexOf(part);
  const mark = part ? element("mark", {}, part) : "";
  return element("span", { lang }, line.slice(0, at), mark, line.slice(at + part.length));
}

async function trainingExamples(source, target) {
  const examples = await loadTraining("examples");
  if (!examples) return [element("small", {}, "This copy of the page has no training text beside it.")];
  const shown = examples
    .filter((pair) => pair[0].includes(source) && pair[1].includes(target))
    .slice(0, EXAMPLES_SHOWN)
    .map((pair) => element("p", {}, withMark(pair[0], source, sourceLanguage), withMark(pair[1], target, targetLanguage)));
  return [element("small", {}, shown.length ? "Training pairs that hold it" : "This page has no training pair for it."), ...shown];
}

/** Under the phrase, or over it if there is more room there, and always inside the window. */
function placeCard(phrase) {
  const { left, top, bottom } = phrase.getBoundingClientRect();
  const origin = card.offsetParent.getBoundingClientRect();
  const ceiling = document.querySelector("nav").getBoundingClientRect().bottom;
  const [above, below] = [top - Math.max(0, ceiling) - MARGIN, innerHeight - bottom - MARGIN];
  card.style.maxHeight = "";
  const goesBelow = card.offsetHeight <= below || below >= above;
  card.style.maxHeight = `${goesBelow ? below : above}px`;
  const rightmost = document.documentElement.clientWidth - card.offsetWidth - MARGIN;
  card.style.left = `${Math.max(MARGIN, Math.min(left - 2 * MARGIN, rightmost)) - origin.left}px`;
  card.style.top = `${(goesBelow ? bottom : top - card.offsetHeight) - origin.top}px`;
}

function closeCard() {
  pinned = false;
  showPhrase(null);
}

async function showPhrase(phrase) {
  clearTimeout(closing);
  closing = null;
  if (phrase === activePhrase) return;
  activePhrase = phrase;
  for (const node of rows.querySelectorAll(".active")) node.classList.remove("active");
  card.hidden = !phrase;
  if (!phrase) return;

  const { from, to, target, scores } = phrase.link;
  const span = [...phrase.closest("li").querySelector(".source").children].filter(({ offset }) => from <= offset && offset < to);
  for (const node of [phrase, ...span]) node.classList.add("active");
  const source = span.map((node) => node.textContent).join("");
  const figures = scores.map((score, place) => element("span", {}, element("small", {}, SCORE_NAMES[place]), `${score}`));
  card.replaceChildren(
    element("h4", {}, element("span", { lang: sourceLanguage }, source), " → ",
      target ? element("span", { lang: targetLanguage }, target) : "nothing: this text was dropped"),
    scores.length ? element("div", {}, ...figures) : element("small", {}, "Not in the phrase table, so it was copied."),
  );
  placeCard(phrase);
  const examples = scores.length && target ? await trainingExamples(source.trim(), target.trim()) : [];
  if (phrase !== activePhrase) return;
  card.append(...examples);
  placeCard(phrase);
}

function hoverPhrase(phrase) {
  if (pinned) return;
  if (phrase) showPhrase(phrase);
  else closing ??= setTimeout(closeCard, LINGER);
}

/** A click pins a phrase's card, and a second click on it or one anywhere else closes it. */
function clickPhrase(phrase) {
  if (!phrase || (pinned && phrase === activePhrase)) return closeCard();
  pinned = true;
  showPhrase(phrase);
}

/** The phrase under the pointer; over the source, the first output's phrase that covers the character. */
function pointedPhrase(pointed) {
  const node = pointed.closest(".source > span");
  if (!node) return pointed.closest(".phrase");
  const phrases = [...node.closest("li").querySelectorAll(".phrase")];
  return phrases.find(({ link }) => link.from <= node.offset && node.offset < link.to) ?? null;
}

function stepPhrase(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const phrases = [...event.target.querySelectorAll(".phrase")];
  showPhrase(phrases.at((phrases.indexOf(activePhrase) + step) % phrases.length));
}

byId("browser").addEventListener("mousemove", ({ target }) => hoverPhrase(card.contains(target) ? activePhrase : pointedPhrase(target)));
byId("browser").addEventListener("mouseleave", () => hoverPhrase(null));
// A drag that selects the card's text may end outside it.
document.addEventListener("click", ({ target }) => {
  if (card.contains(target) || (!getSelection().isCollapsed && card.contains(getSelection().anchorNode))) pinned = true;
  else clickPhrase(pointedPhrase(target));
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeCard());
rows.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && showPhrase(target.querySelector(".phrase")));
rows.addEventListener("focusout", ({ target }) => target.contains(activePhrase) && !card.matches(":hover") && hoverPhrase(null));
rows.addEventListener("keydown", stepPhrase);
