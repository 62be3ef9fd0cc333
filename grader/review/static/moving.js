// Moves between students, questions and items. The page moves only once it has all that it will show.

import { $ } from "./dom.js";
import { draftOf } from "./drafts.js";
import { fetched, neighbour, nextPending, sync } from "./following.js";
import { enterMark, select } from "./marking.js";
import { send } from "./outbox.js";
import { shownView } from "./overlay.js";
import { draw, say, state } from "./state.js";
import { dropQueued } from "./turns.js";
import { showAnswer } from "./work.js";

export async function visit(question, key) {
  if (!mayLeave()) return dropQueued();
  const { view, work } = await fetched(question, key);
  Object.assign(state, { view, work, item: 0, group: "" });
  history.replaceState(null, "", `#${question}/${key}`);
  say("");
  draw();
  $("#questions [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { items } = shownView();
  const first = items.findIndex((item) => item.isPending || item.flag);
  showAnswer(items[first]?.cell || items.find((item) => item.cell)?.cell);
  if (first >= 0) select(first);
  sync();
}

// A mark that has been typed is saved, corrected or discarded before the marker moves on.
function mayLeave() {
  const view = shownView();
  return (view?.items ?? []).every((item) => !draftOf(view, item.name) || enterMark(view, item, { mayAsk: true }));
}

export function step(by) {
  const student = neighbour(by);
  return student ? visit(state.view.question, student.key) : say("That is the end of the class.");
}

export function stepQuestion(by) {
  const { questions } = state.class;
  const next = questions[questions.findIndex(({ id }) => id === state.view.question) + by];
  return next && visit(next.id, state.view.key);
}

export async function goToPending() {
  const { question } = state.view;
  if (!mayLeave()) return dropQueued();
  if (!nextPending(question)) await send().then(sync);
  const student = nextPending(question);
  if (student) return visit(question, student.key);
  dropQueued();
  say("No one else is pending in this question, but for any whom another marker has open.");
}
