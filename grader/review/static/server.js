// Talks to `grader review`.

import { state } from "./state.js";

// The server has said no. Any other failure may pass, so the request is worth making again.
export class Refusal extends Error {}

const NO_ANSWER = "The grader does not answer. What you enter is kept, and is sent when `grader review` is back.";

export async function ask(path, { query = {}, body, seconds = 15 } = {}) {
  const address = `${path}?${new URLSearchParams(state.hide ? { ...query, hide: "" } : query)}`;
  const method = body === undefined ? "GET" : "POST";
  let response, text;
  try {
    response = await fetch(address, { method, body, signal: AbortSignal.timeout(1000 * seconds) });
    text = await response.text();
  } catch {
    throw new Error(NO_ANSWER);
  }
  if (response.ok) return response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : text;
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  if (response.status === 403 || response.status > 500) throw new Error(isOurs ? text : NO_ANSWER);
  throw new Refusal(isOurs ? text : "The grader failed. Its terminal says why.");
}
