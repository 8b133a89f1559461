// What the writer can do with the marks.

import { toast, number } from "./dom.js";
import { decided, isOpen, widened } from "./draft.js";
import { act, state, update } from "./store.js";

/** The marks in the list that is on view. */
export const listed = () => state.draft.marks.filter((mark) => isOpen(mark) === (state.view === "open"));

/** The mark on the card. */
export function current() {
  const marks = listed();
  return marks.find((mark) => mark.id === state.current) ?? marks[0];
}

export const choose = (mark) => update({ current: mark.id, view: isOpen(mark) ? "open" : "done" });

export function step(by) {
  const marks = listed();
  if (marks.length) choose(marks.at((marks.indexOf(current()) + by) % marks.length));
}

/** The first open mark after the current one that `stays`, going round. */
function following(stays) {
  const marks = listed();
  const at = marks.indexOf(current());
  return [...marks.slice(at + 1), ...marks.slice(0, at)].find(stays)?.id ?? null;
}

function decide(decision, draft = state.draft) {
  const mark = current();
  if (!mark || !isOpen(mark)) return;
  update({ current: mark.id }); // so that undoing comes back to it
  act({ draft: decided(draft, new Map([[mark.id, decision]])), current: following(isOpen), view: "open" });
}

export function accept(right = current()?.candidates[0]) {
  if (right !== undefined) decide(right === current().wrong ? { status: "ignored" } : { status: "accepted", right });
}

/** Put the writer's own text for the current mark's whole word. */
export function rewrite(word) {
  const { id, before, after } = current();
  const fits = word.length >= before.length + after.length && word.startsWith(before) && word.endsWith(after);
  if (fits) accept(word.slice(before.length, word.length - after.length));
  else {
    const draft = widened(state.draft, id);
    if (draft) decide({ status: "accepted", right: word }, draft);
    else toast("这个词里已有别的改动，请先撤销那一处。");
  }
}

export const ignore = () => decide({ status: "ignored" });

export function reopen() {
  const { id } = current();
  act({ draft: decided(state.draft, new Map([[id, { status: "open" }]])), current: id, view: "open" });
}

export const safe = () => state.draft.marks.filter((mark) => isOpen(mark) && mark.safe);

export function acceptSafe() {
  const decisions = new Map(safe().map((mark) => [mark.id, { status: "accepted", right: mark.candidates[0] }]));
  act({ draft: decided(state.draft, decisions) });
  toast(`已接受 ${number(decisions.size)} 处，可以撤销。`);
}

export const MAX_WORD = 100; // characters, as on the server

/** Whether a word list can hold the mark's word: punctuation alone is no word. */
export const isLearnable = (mark) => isOpen(mark) && /\p{L}/u.test(mark.phrase) && mark.phrase.length <= MAX_WORD;

export function learn() {
  if (!current() || !isLearnable(current())) return;
  const { phrase } = current();
  const stays = (mark) => !isOpen(mark) || mark.phrase !== phrase;
  const draft = { ...state.draft, marks: state.draft.marks.filter(stays) };
  act({ draft, words: [...new Set([...state.words, phrase])], current: following(stays) });
  toast(`已把“${phrase}”加入词表。`);
}
