// Draws a question's comments, and the boxes in which they are written.

import { choosePin, deleteComment, editOf, finishEdit, NEW, numberOf, startEdit, toggleComment, undoComment, writeComment } from "./commenting.js";
import { $, h, plural, prose } from "./dom.js";
import { draftOf, dropDraft, saveDraft } from "./drafts.js";
import { draw, isDrawing } from "./state.js";
import { inTurn } from "./turns.js";
import { button, kbd, names, savingNote } from "./widgets.js";

const LONGEST = 10_000;

export function commentsSection(view) {
  return h(
    "section",
    { id: "comments" },
    h("h3", {}, "Comments, which the student sees"),
    composer(view),
    view.comments.map((comment) =>
      h("div.entry", { key: numberOf(view, comment), "data-comment": comment.name },
        draftOf(view, editOf(comment)) ? editor(view, comment) : row(view, comment))),
    view.counted !== null &&
      h("p.soft", {}, `A question's mark stays between 0 and its total, so the comments count for ${view.counted}.`),
  );
}

function row(view, comment) {
  const number = numberOf(view, comment);
  const onchange = () => inTurn(() => toggleComment(view, comment));
  return h(
    "div.row",
    { className: comment.isUnsaved && "is-unsaved" },
    h(
      "label",
      {},
      h("input", { type: "checkbox", checked: comment.isGiven, onchange }),
      number < 10 && kbd(String(number)),
      comment.marks && h("strong.amount", { className: comment.marks[0] === "-" ? "failed" : "passed" }, comment.marks),
      comment.html ? h("span.words", { html: comment.html }) : h("span.words", {}, prose(comment.text)),
    ),
    h(
      "div.by.soft",
      {},
      comment.isUnsaved && savingNote(),
      comment.isGiven && comment.pin && `On ${comment.pin.unit} ${comment.pin.number}. `,
      button("Edit", () => startEdit(view, comment), { "data-do": "edit" }),
      comment.isGiven && comment.sharing.length > 1 &&
        button(`Undo for all ${comment.sharing.length}`, () => undoComment(view, comment), { "data-do": "undo" }),
      names(view, comment.name, plural(comment.holders.length, "student"), comment.holders),
    ),
  );
}

// Enter saves. Esc leaves the boxes, and keeps what is in them as a draft that no one else sees.
function boxes(view, name, kind, save, id) {
  const draft = draftOf(view, name);
  const oninput = (field) => ({ target }) => (saveDraft(view, name, { kind, [field]: target.value }), draw());
  const onkeydown = (event) => {
    if (event.isComposing || !(event.key === "Escape" || (event.key === "Enter" && !event.shiftKey))) return;
    event.preventDefault();
    const isBlank = !draftOf(view, name)?.text?.trim();
    if (event.key === "Escape" || save() || isBlank) $("#work").focus({ preventScroll: true });
    draw();
  };
  const placeholder = kind === "comment" && "A new comment (c). Enter saves it.";
  return h(
    "div.boxes",
    {},
    h("textarea", { id, rows: 1, maxlength: LONGEST, "aria-label": "The comment", placeholder, value: draft?.text ?? "", oninput: oninput("text"), onkeydown }),
    h("input.amount", { maxlength: 20, "aria-label": "Its marks", placeholder: "± marks", value: draft?.marks ?? "", oninput: oninput("marks"), onkeydown }),
  );
}

function composer(view) {
  const draft = draftOf(view, NEW);
  // Going on to another mark or student saves it. Going to the work, to read or to pin, does not.
  const onblur = ({ relatedTarget: next }) => {
    if (isDrawing || !document.hasFocus() || next?.closest("#composer, #work, dialog")) return;
    if (draftOf(view, NEW)?.text?.trim()) writeComment(view), draw();
  };
  const form = boxes(view, NEW, "comment", () => writeComment(view), "comment");
  for (const box of form.children) box.properties.onblur = onblur;
  const hasText = Boolean(draft?.text?.trim());
  return h(
    "div",
    { id: "composer", tabindex: -1, className: hasText && "is-unsaved" },
    form,
    h(
      "div.by.soft",
      {},
      hasText && h("strong.unsaved", {}, `Not saved. ${draft.problem} `),
      hasText && button("Save", () => writeComment(view), { "data-do": "save" }),
      hasText && button("Discard", () => dropDraft(view, NEW), { "data-do": "discard" }),
      draft?.pin
        ? [`The next comment goes on ${draft.pin.unit} ${draft.pin.number}. `, button("Unpin", () => choosePin(view, null))]
        : !hasText && "To pin one, first click a line's number or a cell's button.",
    ),
  );
}

function editor(view, comment) {
  const name = editOf(comment);
  const draft = draftOf(view, name);
  return h(
    "div.is-unsaved",
    { key: "editor" },
    boxes(view, name, "edit", () => finishEdit(view, name)),
    h(
      "div.by.soft",
      {},
      h("strong.unsaved", {}, `Not saved. ${draft.problem} `),
      button(`Save for ${plural(comment.holders.length, "student")}`, () => finishEdit(view, name), { "data-do": "save" }),
      button("Cancel", () => dropDraft(view, name), { "data-do": "discard" }),
      button("Delete the comment", () => deleteComment(view, comment), { "data-do": "delete" }),
    ),
  );
}
