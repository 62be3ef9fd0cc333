// Talks to `grader review`.

import { say, state } from "./state.js";

// The server has said no.
export class Refusal extends Error {}

// It may pass, so the request is worth making again.
class Outage extends Error {}

const NO_ANSWER = "The grader does not answer. What you enter is kept, and is sent when `grader review` is back.";

export async function ask(path, { query = {}, body, seconds = 15 } = {}) {
  const address = `${path}?${new URLSearchParams(state.hide ? { ...query, hide: "" } : query)}`;
  const method = body === undefined ? "GET" : "POST";
  let response, text;
  try {
    response = await fetch(address, { method, body, signal: AbortSignal.timeout(1000 * seconds) });
    text = await response.text();
  } catch {
    throw new Outage(NO_ANSWER);
  }
  if (response.ok) return response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : text;
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  if (response.status === 403 || response.status > 500) throw new Outage(isOurs ? text : NO_ANSWER);
  throw new Refusal(isOurs ? text : "The grader failed. Its terminal says why.");
}

export function report(error) {
  if (error instanceof Outage) state.offline = error.message;
  else say(error.message, true);
  if (!(error instanceof Outage || error instanceof Refusal)) reportError(error);
}
