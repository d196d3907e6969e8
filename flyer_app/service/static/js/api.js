// The server's API. A refusal becomes an Error with its one-line cause and its status.

export async function call(method, path, body) {
  const request = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/v1/${path}`, request).catch(() => {
    throw new Error("The server does not answer. Is flyer serve still running?");
  });
  const isJson = response.headers.get("Content-Type")?.includes("json") && response.status !== 204;
  const answer = await (isJson ? response.json() : response.text());
  if (!response.ok) throw Object.assign(new Error(answer.detail ?? answer), { status: response.status });
  return answer;
}

// Whether a revealed action is the one that was sealed. Browsers offer SHA-256 only on localhost and HTTPS.
export async function sealHolds(commitment, { salt, action }) {
  if (!crypto.subtle) return null;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${salt}:${action}`));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("") === commitment;
}
