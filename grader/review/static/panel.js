// Draws one student's marks in one question.

import { commentsSection } from "./comments.js";
import { $, h, patch, plural, prose } from "./dom.js";
import { draftOf, dropDraft, saveDraft } from "./drafts.js";
import { otherMarkers } from "./following.js";
import { choose, chosenGroup, enterMark, giveNone, giveShare, keep, withdraw, withdrawOwn } from "./marking.js";
import { refused } from "./outbox.js";
import { rounded } from "./overlay.js";
import { ask, report } from "./server.js";
import { draw, isAt, isDrawing, say, state } from "./state.js";
import { button, kbd, names, savingNote } from "./widgets.js";

export function drawPanel(view) {
  const others = [...new Set(otherMarkers(view.question, view.key).map(({ who }) => who))];
  const place = `${view.question}/${view.key}`;
  const group = chosenGroup(view);
  const heading = h(
    "h2.heading",
    {},
    h("span.what", {}, view.title),
    group && h("span.also", {}, `with ${plural(group.members.length, "other")}`),
    others.length > 0 && h("span.also", { id: "also" }, `${others.join(", ")} is here too`),
    h("span.number", { id: "earned", className: view.isBehind && "behind" }, view.earned),
  );
  const marks = h(
    "div",
    { id: "marks" },
    heading,
    view.groups.map((each) => groupBox(view, each)),
    h("div", { html: view.above }),
    view.items.map((item, index) => itemBox(view, item, index)),
    h("div", { html: view.below }),
    view.aid && aidSection(view),
  );
  patch($("#panel"), h("div", { key: place, "data-at": place }, marks, view.comments && commentsSection(view)));
}

function groupBox(view, group) {
  const isOn = group.id === state.group;
  const cause = group.isPending ? "pending for the same cause" : "with this same failure";
  const onchange = () => ((state.group = isOn ? "" : group.id), draw());
  return h(
    "div.group",
    { key: group.id, className: isOn && "on" },
    h("label", {}, h("input", { type: "checkbox", checked: isOn, onchange }),
      ` Also for the ${plural(group.members.length, "other student")} ${cause} `, kbd("g")),
    names(view, `group ${group.id}`, "Who they are", group.members),
  );
}

function itemBox(view, item, index) {
  const draft = draftOf(view, item.name);
  const refusal = refused().findLast((change) => isAt(view, change) && change.item === item.name);
  const here = () => isAt(state.view, view) && choose(index);
  return h(
    "div.item",
    {
      key: item.name,
      className: draft || item.isUnsaved ? "is-unsaved" : item.tone,
      "aria-current": index === state.item,
      "data-item": item.name,
      "data-pending": Boolean(item.isPending || item.flag),
      onclick: ({ target }) => !target.closest("button") && here(),
    },
    h(
      "div.heading",
      {},
      h("span.what", { html: item.title }),
      "shown" in item &&
        h(
          "span.number",
          {},
          button("0", () => (here(), giveNone(view, item)), { "data-do": "none", title: item.outOf ? "No marks (0)" : "On time (0)" }),
          item.outOf && button("½", () => (here(), giveShare(view, item, 2)), { "data-do": "half", title: "Half (h)" }),
          item.outOf && button("✓", () => (here(), giveShare(view, item, 1)), { "data-do": "full", title: "Full (f)" }),
          markBox(view, item, draft),
          item.outOf && h("span.out-of", {}, ` / ${rounded(item.outOf)}`),
        ),
    ),
    h("div.by.soft", {}, draft ? h("strong.unsaved", {}, `Not saved. ${draft.problem || "Enter saves it."}`) : standing(view, item)),
    refusal && h("p.box.failed", {}, h("strong", {}, `${refusal.about}: `), prose(refusal.refusal)),
    item.flag &&
      h("p.box.pending.flag", {}, h("span", { html: item.flag }), " ",
        item.canKeep && button(["Keep it ", kbd("y")], () => keep(view, item), { "data-do": "keep" })),
    h("div", { html: item.details }),
  );
}

function markBox(view, item, draft) {
  return h("input.mark", {
    inputmode: item.outOf ? "decimal" : "numeric",
    "aria-label": item.outOf ? "Mark" : "Days late",
    placeholder: "?",
    maxlength: 40,
    value: draft?.text ?? item.shown,
    onfocus: ({ target }) => target.select(),
    oninput: ({ target }) => (saveDraft(view, item.name, { kind: "mark", text: target.value }), draw()),
    onkeydown: (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      if (event.key === "Escape") dropDraft(view, item.name), say("");
      if (enterMark(view, item, { mayAsk: true })) event.target.blur();
      draw();
    },
    onblur: () => !isDrawing && document.hasFocus() && !$("dialog[open]") && (enterMark(view, item, { mayAsk: false }), draw()),
  });
}

// A pending item has this line too, so that another marker's decision does not move what is below it.
function standing(view, item) {
  const { decision } = item;
  if (!decision) return [item.isUnsaved ? savingNote() : item.isPending && "Pending."];
  const isShared = decision.sharing.length > 1;
  return [
    item.isUnsaved && savingNote(),
    `By ${decision.who}${decision.reason ? ": " : ". "}`,
    prose(decision.reason && `${decision.reason} `),
    item.found !== null && rounded(item.found) !== item.shown && `The grader gave ${rounded(item.found)}. `,
    button([isShared ? `Undo for all ${decision.sharing.length} ` : "Withdraw ", kbd("u")], () => withdraw(view, item), { "data-do": "withdraw" }),
    isShared && button("Withdraw for this student", () => withdrawOwn(view, item), { "data-do": "withdraw-own" }),
    isShared && names(view, `sharing ${item.name}`, "Who has it", decision.sharing),
  ];
}

let verdict = { asked: "", about: "", html: "" };

function aidSection(view) {
  const text = draftOf(view, "typed")?.text ?? "";
  judge(view, text);
  const oninput = ({ target }) => {
    if (target.value) saveDraft(view, "typed", { kind: "typed", text: target.value });
    else dropDraft(view, "typed");
    draw();
  };
  const onkeydown = (event) => event.key === "Escape" && (event.preventDefault(), event.target.blur());
  return h(
    "section",
    {},
    h("h3", {}, h("label", { for: "typed" }, "Judge a drawn answer ", kbd("t"))),
    h("p.label", { html: view.aid }),
    h("textarea", { id: "typed", rows: 6, spellcheck: "false", value: text, oninput, onkeydown }),
    h("div", { id: "verdict", "aria-live": "polite", html: text.trim() && isAt(view, verdict.about) ? verdict.html : "" }),
  );
}

async function judge({ question, key }, text) {
  const asked = `${question}/${key}/${text}`;
  if (!text.trim() || verdict.asked === asked) return;
  verdict.asked = asked;
  const html = await ask(`${question}/aid`, { body: text }).catch((error) => (report(error), ""));
  if (verdict.asked !== asked) return;
  verdict = { asked, about: { question, key }, html };
  draw();
  if (document.activeElement.id === "typed") $("#verdict p")?.scrollIntoView({ block: "nearest" });
}
