// Requests to the REST API, on behalf of the user for whom this page was made.

import { data } from "./page.js";

const PATIENCE_MS = 15_000;

/** `kind` is "offline", "signed-out", "other-user", "gone" or "rejected"; only the last has a message. */
export class Trouble extends Error {
  constructor(kind, message = "") {
    super(message);
    this.kind = kind;
  }
}

// Read for every request: signing in again, in any tab, changes the token.
const csrfToken = () => document.cookie.match(new RegExp(`(?:^|; )${data.csrfCookie}=([^;]*)`))?.[1] ?? "";

async function request(url, options) {
  let response, reply;
  try {
    response = await fetch(url, {
      ...options,
      headers: {
        Accept: "application/json",
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(),
        "X-Page-Owner": data.owner,
      },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    // A proxy's error page or a captive portal is no JSON, and counts as no answer.
    reply = await response.json();
  } catch {
    throw new Trouble("offline");
  }
  if (response.ok) return reply;
  if (response.status >= 500) throw new Trouble("offline");
  if (response.status === 401 || response.status === 403) throw new Trouble("signed-out");
  if (response.status === 404) throw new Trouble("gone");
  if (response.status === 412) throw new Trouble("other-user");
  throw new Trouble("rejected", reply.detail ?? Object.values(reply).flat().join(" "));
}

export function get(address, query = {}) {
  const url = new URL(address, location.href);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return request(url, { cache: "no-store" });
}

export const post = (url, body) => request(url, { method: "POST", body: JSON.stringify(body) });
