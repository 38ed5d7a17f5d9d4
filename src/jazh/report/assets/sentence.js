// One test sentence: its source, its reference, and two outputs marked with their differences from it.

const segmenter = new Intl.Segmenter();
const MAX_DIFF_CELLS = 25e6;

/** Text as a search compares it. */
const fold = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

/** Visible characters, each with its offset in code points, and `found` if it is part of the folded `query`. */
function characters(line, query) {
  let offset = 0;
  const all = Array.from(segmenter.segment(line), ({ segment }) => {
    const character = { text: segment, offset };
    offset += [...segment].length;
    return character;
  });
  const owners = all.flatMap((character) => Array(fold(character.text).length).fill(character));
  const folded = all.map(({ text }) => fold(text)).join("");
  for (let at = query ? folded.indexOf(query) : -1; at >= 0; at = folded.indexOf(query, at + 1)) {
    for (const character of owners.slice(at, at + query.length)) character.found = true;
  }
  return all;
}

/** Sets `shared` on a longest common subsequence, and `missing` to what the reference has before a character.
 *  Returns what it has after the last one. */
function compare(output, reference) {
  const width = reference.length + 1;
  if (output.length * width > MAX_DIFF_CELLS) return "";
  const longest = new Uint16Array((output.length + 1) * width);
  for (let i = output.length - 1; i >= 0; i--) {
    for (let j = reference.length - 1, at = i * width + j; j >= 0; j--, at--) {
      const same = output[i].text === reference[j].text;
      longest[at] = same ? longest[at + width + 1] + 1 : Math.max(longest[at + width], longest[at + 1]);
    }
  }
  let missing = "";
  for (let i = 0, j = 0; j < reference.length; ) {
    if (output[i]?.text === reference[j].text) {
      Object.assign(output[i++], { shared: true, missing });
      reference[j++].shared = true;
      missing = "";
    } else if (i < output.length && longest[(i + 1) * width + j] >= longest[i * width + j + 1]) i++;
    else missing += reference[j++].text;
  }
  return missing;
}

const highlighted = ({ text, found }) => (found ? element("mark", {}, text) : text);
const marked = (each, tag) => (each.shared || !each.text.trim() ? highlighted(each) : element(tag, {}, highlighted(each)));

/** A sentence's phrases: source span `from`..`to`, and target span `start`..`end`. */
function* phrasesOf(system, number) {
  let [to, end] = [0, 0];
  for (const [jump, sourceLength, skip, targetLength, entry] of system.phrases[number] ?? []) {
    const [from, start] = [to + jump, end + skip];
    [to, end] = [from + sourceLength, start + targetLength];
    yield { from, to, start, end, scores: system.entries[entry] };
  }
}

function outputLine(system, number, reference, { showMissing, query }) {
  if (system.withheld) return element("small", {}, "Not in this copy.");
  const output = characters(system.lines[number], query);
  const tail = compare(output, reference);
  const gap = (text) => (showMissing && text?.trim() ? [element("del", {}, text)] : []);
  const line = element("p", { className: "output", lang: targetLanguage });
  let next = 0;
  const fill = (parent, end) => {
    for (; output[next]?.offset < end; next++) parent.append(...gap(output[next].missing), marked(output[next], "ins"));
  };
  for (const { from, to, start, end, scores } of phrasesOf(system, number)) {
    fill(line, start);
    const target = [...system.lines[number]].slice(start, end).join("");
    const phrase = element("span", { className: "phrase", link: { from, to, target, scores } });
    fill(phrase, end);
    line.append(phrase);
    line.tabIndex = 0;
  }
  fill(line, Infinity);
  line.append(...gap(tail));
  return line;
}

function sentenceRow(number, a, b, options) {
  const label = (text) => element("small", {}, text);
  const reference = characters(index.references[number], options.query);
  const source = characters(index.sources[number], options.query).map((each) =>
    element("span", { offset: each.offset }, highlighted(each)),
  );
  const outputs = [a, b].flatMap((system, side) => [
    element("small", { title: system.name }, element("b", {}, "AB"[side]), ` chrF ${system.chrf[number].toFixed(1)}`),
    outputLine(system, number, reference, options),
  ]);
  return element(
    "li",
    {},
    label(`Source ${number + 1}`),
    element("p", { className: "source", lang: sourceLanguage }, ...source),
    label("Reference"),
    element("p", { className: "reference", lang: targetLanguage }, ...reference.map((each) => marked(each, "u"))),
    ...outputs,
  );
}
