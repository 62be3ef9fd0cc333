// The whole class: its progress, and a search by id or name.

import { $, h, patch, plural } from "./dom.js";
import { handedIn } from "./following.js";
import { SUBMISSION } from "./header.js";
import { visit } from "./moving.js";
import { draw, state } from "./state.js";
import { inTurn } from "./turns.js";

const MOST_SHOWN = 100;
let chosen = 0;

const wordsOf = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean);
const ownWords = (student) => (student.words ??= wordsOf(`${student.label} ${student.ids}`));

// Whatever the accents and the order of the words. An id is also found by its digits.
function matching(text, fits) {
  const asked = wordsOf(text);
  const has = (student, part) => ownWords(student).some((word) => fits(word, part) || fits(word.replace(/^\D+(?=\d)/, ""), part));
  return state.class.students.filter((student) => asked.every((part) => has(student, part)));
}

const isPlain = (text) => /^[\p{L}\p{N}][\p{L}\p{N} '-]*$/u.test(text);
export const startsNameOrId = (text) => isPlain(text) && matching(text, (word, part) => word.startsWith(part)).length > 0;
export const isNameOrId = (text, shortest = 4) => text.length >= shortest && isPlain(text) && matching(text, (word, part) => word === part).length > 0;

function found() {
  const text = $("#search").value;
  const best = [(word, part) => word === part, (word, part) => word.startsWith(part), (word, part) => word.includes(part)];
  const students = [...new Set(best.flatMap((fits) => matching(text, fits)))];
  return $("#only-pending").checked ? students.filter(({ pending }) => pending.length) : students;
}

export function openFinder(text = "") {
  $("#finder").showModal();
  Object.assign($("#search"), { value: text }).focus();
  chosen = 0;
}

function close() {
  $("#finder").close();
  document.activeElement.blur();
}

function open(student, question = state.view?.question ?? SUBMISSION) {
  close();
  inTurn(() => visit(student.total === null ? SUBMISSION : question, student.key));
}

export function drawFinder() {
  if (!$("#finder").open) return;
  const [students, everyone] = [found(), handedIn()];
  const bar = (title, done) =>
    h("div", { key: title }, h("span", {}, `${title}: ${done} of ${everyone.length}`), h("progress", { max: everyone.length || 1, value: done }));
  patch(
    $("#class-progress"),
    bar("Complete", everyone.filter(({ pending }) => !pending.length).length),
    state.class.questions.map(({ id }) => bar(id, everyone.filter(({ pending }) => !pending.includes(id)).length)),
  );
  patch($("#found"), students.slice(0, MOST_SHOWN).map(row));
  const more = students.length - MOST_SHOWN;
  patch($("#more"), more > 0 ? `And ${plural(more, "other student")}. Type to narrow it.` : !students.length && "No one matches.");
}

function row(student, index) {
  const markers = state.others.filter(({ key }) => key === student.key).map(({ who }) => who);
  const link = (text, question) => h("button.link", { type: "button", onclick: () => open(student, question) }, text);
  return h(
    "tr",
    { key: student.key, "aria-current": index === chosen },
    h("td", {}, link(student.label), markers.length > 0 && h("span.soft", {}, ` with ${markers.join(", ")}`)),
    h("td", {}, student.total === null ? "nothing handed in" : student.pending.length ? ["pending in ", student.pending.map((id) => link(id, id))] : "complete"),
    h("td.number", {}, student.total),
  );
}

$("#search").oninput = $("#only-pending").onchange = () => ((chosen = 0), draw());
$("#close-finder").onclick = close;
$("#finder").oncancel = (event) => (event.preventDefault(), close());
$("#search").onkeydown = (event) => {
  const students = found().slice(0, MOST_SHOWN);
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (by) chosen = Math.max(0, Math.min(chosen + by, students.length - 1));
  else if (event.key === "Enter") students[chosen] && open(students[chosen]);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
  draw();
  $("#found [aria-current]")?.scrollIntoView({ block: "nearest" });
};
