// Writing, giving, pinning, editing and deleting comments.

import { askFor } from "./asking.js";
import { $, plural } from "./dom.js";
import { draftOf, dropDraft, saveDraft } from "./drafts.js";
import { change, chosenGroup } from "./marking.js";
import { currentName } from "./outbox.js";
import { amount } from "./overlay.js";
import { draw } from "./state.js";

export const NEW = "comment";
export const editOf = (comment) => `edit ${comment.name}`;

// A comment keeps its key for as long as the page is open, even when another marker deletes an earlier one.
const numbered = new Map();

export function numberOf(view, comment) {
  const known = [...new Set((numbered.get(view.question) ?? []).map(currentName))];
  const name = currentName(comment.name);
  numbered.set(view.question, known.includes(name) ? known : [...known, name]);
  return numbered.get(view.question).indexOf(name) + 1;
}

const membersOf = (view) => chosenGroup(view)?.members ?? [];

export function toggleComment(view, comment) {
  const draft = draftOf(view, NEW);
  const pin = draft?.text?.trim() ? null : draft?.pin;
  const fields = { item: comment.name, seen: view.commentsSeen };
  if (pin) dropDraft(view, NEW);
  if (pin || !comment.isGiven) {
    change(view, { ...fields, action: "decide", value: "", pin, members: membersOf(view), about: `The comment "${comment.text}"` });
  } else if (chosenGroup(view) && comment.sharing.length > 1) undoComment(view, comment);
  else change(view, { ...fields, action: "decide", value: null, about: `Taking back "${comment.text}"` });
}

export function undoComment(view, comment) {
  change(view, { action: "undo", item: comment.name, seen: view.commentsSeen, about: `Undoing "${comment.text}" for a group` });
}

export function choosePin(view, pin) {
  const isSame = JSON.stringify(draftOf(view, NEW)?.pin) === JSON.stringify(pin);
  saveDraft(view, NEW, { kind: "comment", pin: isSame ? null : pin });
  draw();
  if (pin && !isSame) $("#comment").focus();
}

// The words and marks of a draft, or nothing if they cannot be used. The draft then says why.
function wording(view, name) {
  const draft = draftOf(view, name);
  const text = draft?.text?.trim();
  const marks = (draft?.marks ?? "").replace(/\s/g, "").replace("\u2212", "-");
  const size = Math.abs(amount(marks || "0"));
  let problem = "";
  if (!text) problem = "The comment has no words.";
  else if (!(size <= view.outOf)) problem = `'${marks}' is not a number of marks from -${view.outOf} to +${view.outOf}.`;
  else if (size && !/^[-+]/.test(marks)) problem = `Write +${marks} to add marks, or -${marks} to take them off.`;
  if (!problem) return { text, marks: size ? marks : "" };
  if (text || marks || draft?.kind === "edit") saveDraft(view, name, { problem });
  return null;
}

export function writeComment(view) {
  const words = wording(view, NEW);
  if (!words) return false;
  const fields = { item: `new:${crypto.randomUUID()}`, seen: view.commentsSeen, value: "", pin: draftOf(view, NEW).pin };
  change(view, { ...fields, ...words, action: "write", members: membersOf(view), about: `The comment "${words.text}"` });
  dropDraft(view, NEW);
  return true;
}

export function startEdit(view, comment) {
  const marks = amount(comment.marks) === amount(comment.exactMarks) || !comment.marks ? comment.marks : comment.exactMarks;
  saveDraft(view, editOf(comment), { kind: "edit", text: comment.text, marks, seen: comment.seen, item: comment.name });
  draw();
  $(`[data-comment="${comment.name}"] textarea`).focus();
}

export function finishEdit(view, name) {
  const words = wording(view, name);
  if (!words) return false;
  const { item, seen } = draftOf(view, name);
  change(view, { ...words, action: "edit", item, seen, about: `The new wording "${words.text}"` });
  dropDraft(view, name);
  return true;
}

export function deleteComment(view, comment) {
  const prompt = `Delete "${comment.text}", and take it from ${plural(comment.holders.length, "student")}?`;
  askFor({ prompt, button: "Delete" }, () => {
    dropDraft(view, editOf(comment));
    change(view, { action: "delete", item: comment.name, seen: comment.seen, about: `Deleting "${comment.text}"` });
  });
}
