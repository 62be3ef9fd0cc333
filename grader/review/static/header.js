// Draws the bar above the work, and the list of what is not saved below it.

import { askWho } from "./asking.js";
import { $, h, patch, prose } from "./dom.js";
import { drafts, unsavedDrafts } from "./drafts.js";
import { openFinder } from "./finder.js";
import { handedIn, loadClass } from "./following.js";
import { goToPending, step, visit } from "./moving.js";
import { outbox, post, refused, release, stalled, unsent } from "./outbox.js";
import { report } from "./server.js";
import { draw, isAt, labelOf, state } from "./state.js";
import { button, kbd } from "./widgets.js";

export const SUBMISSION = "hand-in";
let isReloading = false;

export function drawHeader(view) {
  const students = handedIn();
  const pendingIn = (id) => students.filter(({ pending }) => pending.includes(id)).length;
  const complete = students.filter(({ pending }) => !pending.length).length;
  const isWhole = !view || view.question === SUBMISSION;
  const done = isWhole ? complete : students.length - pendingIn(view.question);
  patch(
    $("#questions"),
    state.class.questions.map(({ id, title }) =>
      button(id, () => view && visit(id, view.key), {
        key: id, title, "data-question": id, "data-count": pendingIn(id) || undefined, "aria-current": id === view?.question,
      })),
  );
  patch(
    $("#moving"),
    button("←", () => view && step(-1), { id: "previous", title: "Previous student (k)" }),
    button([h("span", {}, view ? labelOf(view.key) : "Find a student"), kbd("/")], () => openFinder(), { id: "student", title: "Find a student" }),
    button("→", () => view && step(1), { id: "next", title: "Next student (j)" }),
    button(["Next pending ", kbd("n")], () => view && goToPending(), { id: "pending" }),
  );
  patch(
    $("#progress"),
    h("progress", { "aria-label": "Progress", max: students.length || 1, value: done }),
    h("span", { id: "count" }, `${done} of ${students.length} done ${isWhole ? "in all questions" : `in ${view.question}`}`),
  );
  patch(
    $("#tools"),
    h("label", {}, h("input", { type: "checkbox", id: "hide", checked: state.hide, onchange: toggleNames }), " Hide names"),
    button(state.who || "Sign in", () => askWho(), { id: "me", title: "Change the marker" }),
    button(["Keys ", kbd("?")], () => $("#keys").showModal(), { id: "help" }),
  );
  drawStatus(view);
}

// The page starts again, so that nothing with a name in it is left over. What is not saved is kept.
async function toggleNames() {
  await release();
  await loadClass().then(
    () => {
      localStorage.hide = !state.hide;
      isReloading = true;
      location.reload();
    },
    report,
  );
  draw();
}

function drawStatus(view) {
  const cause = stalled || state.offline;
  const stuck = [...refused(), ...(cause ? unsent() : [])];
  const count = stuck.length + unsavedDrafts().length;
  const status = count ? `${count} not saved` : unsent().length ? "Saving…" : cause ? "Offline" : "All saved";
  Object.assign($("#status"), { className: count || cause ? "failed" : unsent().length ? "pending" : "passed" });
  patch($("#status"), status);
  $("#said").className = state.said.failed ? "failed" : "";
  patch($("#said"), prose(state.said.text));
  patch($("#trouble"), [cause, state.trouble].filter(Boolean).map((text) => h("p.box.failed", {}, prose(text))));
  const elsewhere = unsavedDrafts().filter((draft) => !isAt(view, draft) || draft.problem || isOrphan(view, draft));
  patch(
    $("#unsaved"),
    stuck.map((change) =>
      line(view, change, `${change.about}. ${change.refusal}`, change.refusal && [
        isAt(view, change) && change.action === "write" && button("Try again", () => retry(view, change)),
        button("Discard", () => outbox.forget(change.id), { "data-do": "discard" }),
      ])),
    elsewhere.map((draft) =>
      line(view, draft, `Typed: "${draft.text}". ${draft.problem}`, button("Discard", () => drafts.forget(draft.id), { "data-do": "discard" }))),
  );
}

// Its comment has been deleted, or its check has left the assignment.
const isOrphan = (view, { id, kind, item }) =>
  kind === "edit" ? !view.comments?.some(({ name }) => name === item) : kind === "mark" && !view.items.some(({ name }) => id.endsWith(name));

function line(view, record, text, buttons) {
  const { id, question, key } = record;
  const open = !isAt(view, record) && button("Open", () => visit(question, key), { "data-do": "open" });
  return h("p", { key: id }, h("strong.unsaved", {}, "Not saved: "), `${labelOf(key)}, ${question}: `, prose(text), " ", open, buttons);
}

function retry(view, change) {
  outbox.forget(change.id);
  post({ ...change, seen: view.commentsSeen });
}

addEventListener("beforeunload", (event) => !isReloading && outbox.size + unsavedDrafts().length > 0 && event.preventDefault());
