// The side of the page that shows the work: where it opens, and the comments that are pinned in it.

import { $, h, patch, prose } from "./dom.js";

const CONTEXT_PX = 70; // How much of what comes before an answer stays in sight.
const GUTTER_PX = 56;

export function workElement(html) {
  const work = Object.assign(document.createElement("div"), { innerHTML: html });
  for (const cell of work.querySelectorAll("[data-file] .cell")) {
    cell.prepend(Object.assign(document.createElement("button"), { className: "pin", textContent: "Comment here" }));
  }
  const first = startOf(work) ?? work;
  $("img.page", first)?.setAttribute("loading", "eager");
  return work;
}

function anchor(file, number) {
  if (file.dataset.unit === "line") return $(`[data-line="${number}"]`, file);
  return [...file.querySelectorAll(".cell")].find((cell) => numberOf(cell) >= number); // An empty cell is not shown.
}

const numberOf = (element) => Number(element.dataset.line ?? element.id.split("-")[1]);

function startOf(work, cell) {
  const file = (cell && $("[data-unit=cell]", work)) || $("[data-file]", work);
  const number = cell || Number(file?.dataset.start);
  const hasErrors = file?.dataset.unit === "line" && $(".load-error", work);
  return file && number && !hasErrors ? anchor(file, number) : null;
}

// Scrolls to a cell or, with none, to where the work names the question.
export function showAnswer(cell) {
  const pane = $("#work");
  const start = startOf(pane, cell);
  for (const old of pane.querySelectorAll(".answer")) old.classList.remove("answer");
  if (cell) start?.classList.add("answer");
  const distance = start && start.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  pane.scrollTop = start ? pane.scrollTop + distance - (cell ? CONTEXT_PX : 8) : 0;
}

// The place that a click asks to comment on, if it does.
export function pinAt({ target, clientX }) {
  const line = target.closest("[data-line]");
  const isOnNumber = line && clientX - line.getBoundingClientRect().left < GUTTER_PX;
  const place = isOnNumber ? line : target.matches(".pin") && target.closest(".cell");
  const { file, unit } = target.closest("[data-file]")?.dataset ?? {};
  return place && file ? { file, unit, number: numberOf(place) } : null;
}

let drawnPins = {};

export function drawWork(work, comments, chosen) {
  const pane = $("#work");
  if (pane.firstChild !== work) pane.replaceChildren(work);
  const pinned = comments.filter((comment) => comment.isGiven && comment.pin);
  const pins = JSON.stringify([pinned.map(({ pin, text, marks, isUnsaved }) => [pin, text, marks, isUnsaved]), chosen]);
  if (drawnPins.work === work && drawnPins.pins === pins) return;
  drawnPins = { work, pins };
  const find = ({ file, number }) => {
    const its = $(`[data-file="${file}"]`, work);
    return its && anchor(its, number);
  };
  for (const old of work.querySelectorAll(".pinned")) old.remove();
  $(".chosen", work)?.classList.remove("chosen");
  if (chosen) find(chosen)?.classList.add("chosen");
  for (const { pin, text, marks, isUnsaved } of pinned) {
    const note = Object.assign(document.createElement("div"), { className: "pinned" });
    const unsaved = isUnsaved && h("strong.unsaved", {}, " Not saved yet.");
    patch(note, h("p.box.comment", {}, marks && h("strong", {}, `${marks} `), prose(text), unsaved));
    find(pin)?.after(note);
  }
}
