// With no round to open, there may still be labels that this browser has yet to hand over.

import { Ledger } from "./ledger.js";
import { data } from "./page.js";
import { Queue } from "./queue.js";
import { SavingStatus } from "./saving.js";

const queue = new Queue(data.urls.writes, data.owner);
new SavingStatus(queue, new Ledger(queue));
queue.resume();
