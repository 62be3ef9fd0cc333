const table = document.getElementById("marks");
const [find, status] = ["find", "status"].map((id) => document.getElementById(id));
const headings = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
const all = [...table.tBodies[0].rows];
const names = new Map();
let rows = all;
let order = { column: 0, sign: 1 };

// Without accents, case or apostrophes, so that "jose" finds José.
function plain(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").replace(/[øłđðıßæœþ]/g, (letter) => PLAIN[letter]);
}

function nameOf(row) {
  if (!names.has(row)) names.set(row, plain(row.cells[0].textContent + " " + (row.querySelector(".name")?.textContent ?? "")));
  return names.get(row);
}

function remember() {
  history.replaceState({ find: find.value, status: status.value, order }, "");
}

function show() {
  const words = plain(find.value).split(/[\s,]+/).filter(Boolean);
  const body = document.createElement("tbody");
  // All at once: taking rows out one by one restyles the rest each time.
  table.removeChild(table.tBodies[0]).replaceChildren();
  for (const row of rows) {
    const fits = !status.value || row.dataset.status.split(" ").includes(status.value);
    if (fits && words.every((word) => nameOf(row).includes(word))) body.append(row);
  }
  table.tHead.after(body);
  document.getElementById("found").value = body.rows.length < all.length ? `${body.rows.length} of ${all.length}` : "";
  remember();
}

function sort(column, sign) {
  order = { column, sign };
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const compare = headings[column].classList.contains("number") ? (a, b) => a - b : collator.compare;
  const keyed = all.map((row) => [row.cells[column].textContent, row]);
  // Blank cells come last, whichever way the rest are sorted.
  rows = keyed.sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b)).map(([, row]) => row);
  show();
}

find.addEventListener("input", show);
status.addEventListener("change", show);
addEventListener("hashchange", remember);
document.getElementById("short")?.addEventListener("change", () => table.classList.toggle("short"));
for (const [column, heading] of headings.entries()) {
  heading.querySelector("button").addEventListener("click", () => sort(column, column === order.column ? -order.sign : 1));
}
if (history.state) {
  const { order: kept, ...filters } = history.state;
  [find.value, status.value] = [filters.find, filters.status];
  // Marking again may have taken away a column or a status.
  if (status.selectedIndex < 0) status.value = "";
  sort(kept.column < headings.length ? kept.column : 0, kept.sign);
}
