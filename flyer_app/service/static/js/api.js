// The server's API.

// What the server turned down, or never answered, with a one-line cause for the player.
export class Refusal extends Error {}

export async function call(method, path, body) {
  const request = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/v1/${path}`, request).catch(() => {
    throw new Refusal("The server does not answer. Is flyer serve still running?");
  });
  const isJson = response.headers.get("Content-Type")?.includes("json") && response.status !== 204;
  const answer = await (isJson ? response.json() : response.text());
  if (response.ok) return answer;
  const cause = (answer.detail ?? answer).replace(/^(text|flyer_id): /, ""); // fields that the player never sees
  throw Object.assign(new Refusal(cause), { status: response.status });
}

// Whether a revealed action is the one that was sealed. Browsers offer SHA-256 only on localhost and HTTPS.
export async function sealHolds(commitment, { salt, action }) {
  if (!crypto.subtle) return null;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${salt}:${action}`));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("") === commitment;
}
