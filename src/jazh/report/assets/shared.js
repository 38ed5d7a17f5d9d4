// The page's data, and how elements are built. The scripts are joined into one module, this one first.

const byId = (id) => document.getElementById(id);
const remembered = new Map();

function once(name, make) {
  if (!remembered.has(name)) remembered.set(name, make());
  return remembered.get(name);
}

function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A part of the page's data, unpacked on first use. */
const load = (name) => once(name, () => unpack(byId(`data-${name}`).textContent));

/** A part of the training text, which is in a file beside the page; or null if this copy has none beside it. */
async function loadTraining(name) {
  const { training, run } = document.body.dataset;
  const addScript = (done) => document.head.append(element("script", { src: training, onload: done, onerror: done }));
  await once("training file", () => new Promise(addScript));
  const part = window.jazhTraining?.[run]?.[name];
  return part ? once(name, () => unpack(part)) : null;
}

/** Strings among the children become text nodes, so corpus text is never read as markup. */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const index = await load("index");
const [sourceLanguage, targetLanguage] = index.languages;
