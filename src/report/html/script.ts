/** The filter, the byte tables, and links that open what they lead to. The rest can be read without it. */
export const SCRIPT = String.raw`
const form = document.querySelector("form");
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function filter() {
  const words = form.words.value.toLowerCase().split(/[\s,]+/);
  for (const entry of all("[data-words]")) {
    const text = " " + entry.dataset.words.toLowerCase() + " ";
    // An id such as B1 or QUIRK.1 matches whole, or it would find B10 and QUIRK.10.
    const has = (word) => text.includes(/^[a-z]\w*\.?\d+$/.test(word) ? " " + word + " " : word);
    const isOtherVerdict = form.verdict.value && entry.dataset.verdict !== form.verdict.value;
    entry.hidden = isOtherVerdict || !words.every(has);
  }
  const count = (kind) => all(kind + "[data-words]:not([hidden])").length;
  form.querySelector("output").textContent =
    "Divergences: " + count("article") + ". Scenarios: " + count(".scenario") + ". Claims: " + count("tr") + ".";
}

let unpacked;
function stored() {
  const unpack = () => {
    const bytes = Uint8Array.from(atob(document.querySelector("script[type]").textContent), (each) => each.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  };
  return (unpacked ??= unpack());
}

async function drawScenario(scenario) {
  const isFolded = () => scenario?.matches("details") && scenario.children.length === 1;
  if (!isFolded()) return;
  const { bodies } = await stored();
  if (isFolded()) scenario.insertAdjacentHTML("beforeend", bodies[scenario.id]);
}

/** A step's address begins with its scenario's. */
async function elementAt(id) {
  await drawScenario(document.getElementById(id.split(":")[0])?.closest(".scenario"));
  return document.getElementById(id);
}

async function drawBytes(target) {
  if (!target.dataset.bytes) return;
  const layouts = await stored();
  if (target.querySelector("table")) return;
  const table = target.appendChild(document.createElement("table"));
  const addRow = (part, tag, cells) => {
    const row = part.insertRow();
    for (const text of cells) row.appendChild(document.createElement(tag)).textContent = text;
  };
  table.className = "bytes";
  addRow(table.createTHead(), "th", ["offset", "bytes", "name", "value"]);
  const body = table.createTBody();
  let offset = 0;
  for (const field of layouts.messages[target.dataset.bytes].match(/\d+/g) ?? []) {
    const [hex, name, ...value] = layouts.fields[field].split(" ");
    addRow(body, "td", [offset, hex.replace(/..(?=.)/g, "$& "), name, value.join(" ")]);
    offset += hex.length / 2;
  }
}

function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

async function reveal() {
  const target = await elementAt(new URLSearchParams("id=" + location.hash.slice(1)).get("id"));
  if (!target) return;
  if (target.closest("[hidden]")) {
    form.reset();
    filter();
  }
  unfold(target);
  target.scrollIntoView();
  (target.querySelector("summary, a") ?? target).focus({ preventScroll: true });
}

// Following a link unfolds things and may clear the filter, so a place is an element and its distance from the top.
function remember(link) {
  const isInView = (each) => each.checkVisibility() && each.getBoundingClientRect().top >= 0;
  const mark = link?.closest("[id]") ?? all("[id]").find(isInView) ?? document.getElementById("settings");
  const focused = link ?? document.activeElement;
  const home = focused.closest("[id]");
  const focus = { home: home?.id, place: all("a, summary, input, select", home ?? document).indexOf(focused) };
  const place = { id: mark.id, top: mark.getBoundingClientRect().top, focus };
  history.replaceState({ ...place, words: form.words.value, verdict: form.verdict.value }, "");
}

async function arrive() {
  const { id, top, words, verdict, focus } = history.state ?? {};
  const mark = id && (await elementAt(id));
  if (!mark) return reveal();
  const home = focus.home ? await elementAt(focus.home) : document;
  form.words.value = words;
  form.verdict.value = verdict;
  filter();
  unfold(mark.parentElement);
  scrollBy(0, mark.getBoundingClientRect().top - top);
  const refocus = () => all("a, summary, input, select", home ?? document)[focus.place]?.focus({ preventScroll: true });
  refocus();
  // A browser moves the focus to the address once it has told the page of it.
  requestAnimationFrame(refocus);
}

if (form) {
  history.scrollRestoration = "manual";
  const clearTheBar = () => (document.documentElement.style.scrollPaddingTop = form.offsetHeight + 8 + "px");
  new ResizeObserver(clearTheBar).observe(form);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    filter();
    const top = form.parentElement.getBoundingClientRect().top;
    if (top < 0) scrollBy(0, top);
  });
  const draw = ({ target }) => target.open && (target.matches(".scenario") ? drawScenario : drawBytes)(target);
  addEventListener("toggle", draw, true);
  addEventListener("change", ({ target }) => {
    if (target.name !== "bytes") return;
    for (const message of all("[data-bytes]", target.closest(".diagram"))) message.open = target.checked;
  });
  addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    const hash = link?.hash;
    if (!hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    remember(link);
    location.hash = hash;
    reveal();
  });
  addEventListener("scrollend", () => remember());
  addEventListener("popstate", arrive);
  filter();
  clearTheBar();
  arrive();
  // A browser scrolls to the address by itself as the page loads, which would undo a return to a remembered place.
  addEventListener("load", arrive);
}
`;
