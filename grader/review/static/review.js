// Starts the marking page. `state.js` holds what it knows, and everything on it is drawn from that.

import { askWho } from "./asking.js";
import { choosePin, NEW } from "./commenting.js";
import { $ } from "./dom.js";
import { draftOf } from "./drafts.js";
import { drawFinder } from "./finder.js";
import { follow, handedIn, loadClass, nextPending } from "./following.js";
import { drawHeader } from "./header.js";
import "./keys.js";
import { pickFile } from "./marking.js";
import { visit } from "./moving.js";
import { shownView } from "./overlay.js";
import { drawPanel } from "./panel.js";
import { onDraw, state } from "./state.js";
import { inTurn } from "./turns.js";
import { drawWork, pinAt } from "./work.js";

let drawnView = null;

onDraw(() => {
  const view = (drawnView = shownView());
  drawHeader(view);
  drawFinder();
  if (!view) return;
  drawPanel(view);
  drawWork(state.work, view.comments ?? [], draftOf(view, NEW)?.pin);
});

$("#work").onclick = (event) => {
  const [view, pin, { kept }] = [drawnView, pinAt(event), event.target.dataset];
  if (pin) inTurn(() => choosePin(view, pin));
  if (kept) inTurn(() => pickFile(view, kept));
};

async function open() {
  await loadClass();
  const { questions, byKey } = state.class;
  const [asked, key] = decodeURIComponent(location.hash.slice(1)).split("/");
  const isPending = ({ id }) => handedIn().some(({ pending }) => pending.includes(id));
  const question = (questions.find(({ id }) => id === asked) ?? questions.find(isPending) ?? questions[0]).id;
  const student = byKey.get(Number(key)) ?? nextPending(question) ?? handedIn()[0];
  if (student) await visit(question, student.key);
  else $("#work").textContent = "No one has handed anything in.";
}

const start = () => open().finally(follow);

addEventListener("hashchange", () => state.who && inTurn(open));
if (state.who) inTurn(start);
else {
  askWho(start);
  $("#asking").onclose = () => state.who || askWho(start); // No mark can be given without a name.
}
