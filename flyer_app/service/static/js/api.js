// The server's API.

// What the server turned down, or never answered, with a one-line cause for the player.
export class Refusal extends Error {
  constructor(cause, status = 0) {
    super(cause);
    this.status = status;
  }

  // Whether the same request may succeed later.
  get mayPass() {
    return !this.status || this.status === 429 || this.status >= 500;
  }
}

/** @type {(method: string, path: string, body?: any, signal?: AbortSignal) => Promise<any>} Once aborted, it only throws. */
export async function call(method, path, body, signal) {
  const request = { method, signal, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`/v1/${path}`, request);
    const isJson = response.headers.get("Content-Type")?.includes("json") && response.status !== 204;
    answer = await (isJson ? response.json() : response.text());
  } catch {
    signal?.throwIfAborted();
    throw new Refusal("The server does not answer. Is flyer serve still running?");
  }
  signal?.throwIfAborted();
  if (response.ok) return answer;
  const cause = (answer.detail ?? answer).replace(/^(text|flyer_id|match_id|number): /, ""); // fields that the player never sees
  throw new Refusal(cause || `The server answered ${response.status}.`, response.status);
}

// Whether a revealed action is the one that was sealed. Browsers offer SHA-256 only on localhost and HTTPS.
export async function sealHolds(commitment, { salt, action }) {
  if (!crypto.subtle) return null;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${salt}:${action}`));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("") === commitment;
}
