// What has been typed into a box and not yet saved. It stays with its student and question.

import { Stored } from "./state.js";

export const drafts = new Stored("draft");

const idOf = (view, name) => `${view.question}/${view.key}/${name}`;

export const draftOf = (view, name) => drafts.get(idOf(view, name));
export const dropDraft = (view, name) => drafts.forget(idOf(view, name));

// `kind` is `mark`, `comment`, `edit`, or `typed` for what an aid judges, which is never sent.
export function saveDraft(view, name, fields) {
  const { question, key } = view;
  drafts.save({ made: Date.now(), ...draftOf(view, name), problem: "", ...fields, id: idOf(view, name), question, key });
}

export const unsavedDrafts = () =>
  [...drafts.values()].filter(({ kind, text }) => kind === "mark" || (kind !== "typed" && text?.trim()));
