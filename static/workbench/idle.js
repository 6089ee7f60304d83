// The page of an annotator with no open round.

import { Ledger } from "./ledger.js";
import { data } from "./page.js";
import { Queue } from "./queue.js";
import { SavingStatus } from "./saving.js";

const LOOK_MS = 10_000;

// There may still be labels that this browser has yet to hand over.
const queue = new Queue(data.urls.writes, data.owner);
new SavingStatus(queue, new Ledger(queue));
queue.resume();

// This address redirects as soon as there is a round to open.
setInterval(async () => {
  if (document.hidden) return;
  const reply = await fetch(location.pathname, { redirect: "manual" }).catch(() => null);
  if (reply?.type === "opaqueredirect") location.reload();
}, LOOK_MS);
