const table = document.getElementById("marks");
const find = document.getElementById("find");
const collator = new Intl.Collator(undefined, { numeric: true });
let rows = [...table.tBodies[0].rows];

function show() {
  const words = find.value.trim().toLowerCase();
  const body = document.createElement("tbody");
  // All at once: taking rows out one by one restyles the rest each time.
  table.removeChild(table.tBodies[0]).replaceChildren();
  for (const row of rows) {
    if (!words || [...row.querySelectorAll("bdi")].some((name) => name.textContent.toLowerCase().includes(words))) body.append(row);
  }
  table.tHead.after(body);
}

find.addEventListener("input", show);
document.getElementById("short")?.addEventListener("change", () => table.classList.toggle("short"));
for (const heading of table.tHead.rows[0].cells) {
  heading.querySelector("button").addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const compare = heading.classList.contains("number") ? (a, b) => a - b : collator.compare;
    const keyed = rows.map((row) => [row.cells[heading.cellIndex].textContent, row]);
    // Blank cells come last, whichever way the rest are sorted.
    rows = keyed.sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b)).map(([, row]) => row);
    show();
  });
}
