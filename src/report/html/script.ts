/** The filter, and links that open their scenario. The page can be read without it. */
export const SCRIPT = `
const form = document.querySelector("form");
function filter() {
  const words = form.words.value.toLowerCase().split(/\\s+/);
  for (const entry of document.querySelectorAll("[data-words]")) {
    const text = entry.dataset.words.toLowerCase();
    const isOtherVerdict = form.verdict.value && entry.dataset.verdict !== form.verdict.value;
    entry.hidden = isOtherVerdict || !words.every((word) => text.includes(word));
  }
  const count = (kind) => document.querySelectorAll(kind + "[data-words]:not([hidden])").length;
  form.querySelector("output").textContent = "Scenarios: " + count("details") + ". Claims: " + count("tr") + ".";
}
function reveal(hash) {
  const scenario = document.getElementById(hash.slice(1));
  if (!scenario?.matches("details")) return;
  scenario.hidden = false;
  scenario.open = true;
  scenario.scrollIntoView();
  scenario.querySelector("summary").focus({ preventScroll: true });
}
if (form) {
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("click", ({ target }) => target.hash && reveal(target.hash));
  addEventListener("hashchange", () => reveal(location.hash));
  filter();
  reveal(location.hash);
}
`;
