// Keeps the marks up to date with the text, the switches and the word list.

import { found } from "./draft.js";
import * as server from "./server.js";
import { state, update, watch } from "./store.js";

const PAUSE = 500; // milliseconds after the last key

let timer;
let running = null;

/** All that the findings depend on, besides the text. */
const options = () => JSON.stringify([state.draft.format, state.switches, state.words]);

export const isStale = () => state.draft.checked !== options();

async function run() {
  const { draft } = state;
  const asked = options();
  try {
    if (!state.defaults) update({ defaults: (await server.settings()).switches });
    const findings = await server.check(draft, state.switches, state.words);
    update({ failure: null, ...(state.draft.text === draft.text && { draft: found(state.draft, findings, asked) }) });
  } catch (error) {
    update({ failure: { message: error.message, draft, asked } });
  }
}

/** Check now, unless a check is under way. */
export function check() {
  clearTimeout(timer);
  running ??= run().finally(() => {
    running = null;
    schedule();
  });
  return running;
}

function schedule() {
  const failed = state.failure?.draft.text === state.draft.text && state.failure.asked === options();
  clearTimeout(timer);
  if (isStale() && !failed) timer = setTimeout(check, PAUSE);
}

watch(schedule);
