// The page's data, and how elements are built. The scripts are joined into one module, this one first.

const byId = (id) => document.getElementById(id);
const unpacked = new Map();

/** A part of the data, unpacked on first use. */
function load(name) {
  if (!unpacked.has(name)) {
    const text = atob(byId(`data-${name}`).textContent);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
    unpacked.set(name, new Response(stream).json());
  }
  return unpacked.get(name);
}

/** Strings among the children become text nodes, so corpus text is never read as markup. */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const index = await load("index");
const [sourceLanguage, targetLanguage] = index.languages;
