// The page's state, those who watch it, and its history.

import { EMPTY } from "./draft.js";

const STEPS = 200; // that can be undone
const PAUSE = 1000; // milliseconds without typing that end a step

export const state = {
  draft: EMPTY,
  words: [],
  switches: {}, // only those that the writer has set
  defaults: null, // of the switches, once the server has said
  current: null, // the id of the mark on the card
  view: "open", // or "done"
  failure: null, // why the last check failed, and on what
};

const watchers = [];
const past = [];
const future = [];
let typedAt = -Infinity;

export const watch = (watcher) => watchers.push(watcher);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

const before = (changes) => Object.fromEntries(Object.keys(changes).map((key) => [key, state[key]]));

/** Update as a step that can be undone. A burst of typing is one step. */
export function act(changes, { typing = false } = {}) {
  if (!typing || performance.now() - typedAt > PAUSE) past.push(before(changes));
  if (past.length > STEPS) past.shift();
  typedAt = typing ? performance.now() : -Infinity;
  future.length = 0;
  update(changes);
}

function travel(from, to) {
  const changes = from.pop();
  if (!changes) return;
  to.push(before(changes));
  typedAt = -Infinity;
  update(changes);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
