// A text and its marks. A draft is never changed: each function returns another, which makes undoing easy.
//
// A mark is a finding from the server with an `id` and a `status`: "open", "ignored" or "accepted".
// Its text is draft.text.slice(start, end): `wrong`, or once accepted, `right`. Marks are in order and apart.

export const EMPTY = { text: "", format: "text", file: null, marks: [], checked: null };

export const isOpen = (mark) => mark.status === "open";
export const isWord = (draft) => draft.format === "docx";

/** Where a mark's underline starts and ends. */
export const span = (mark) => [mark.start - mark.lead, mark.end + mark.trail];

/** The whole word, with `middle` for the mark's own text. */
export const worded = (mark, middle) => mark.before + middle + mark.after;

/** The text on screen. Word's line breaks and formulas get signs of the same length. */
export const displayed = (draft) => (isWord(draft) ? draft.text.replaceAll("\v", "\n").replaceAll("\ufffc", "▢") : draft.text);

const moved = (mark, by) => (by ? { ...mark, start: mark.start + by, end: mark.end + by } : mark);

/** How many units two texts share at their start, and then at their end. */
export function difference(old, text) {
  const shortest = Math.min(old.length, text.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && old[head] === text[head]) head++;
  while (tail < shortest - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { head, tail };
}

/** The draft after typing. Marks in the changed stretch go, and those after it move. */
export function typed(draft, text) {
  const old = draft.text;
  const { head, tail } = difference(old, text);
  const marks = draft.marks.flatMap((mark) => {
    const [from, to] = span(mark);
    return to <= head ? [mark] : from >= old.length - tail ? [moved(mark, text.length - old.length)] : [];
  });
  return { ...draft, text, marks, checked: null, ...(!text && draft.file && { file: null, format: "text" }) };
}

/** The draft with some marks decided: `decisions` maps an id to {status} or {status: "accepted", right}. */
export function decided(draft, decisions) {
  let text = "";
  let done = 0;
  const marks = draft.marks.map((mark) => {
    const shift = text.length - done;
    const decision = decisions.get(mark.id);
    if (!decision) return moved(mark, shift);
    text += draft.text.slice(done, mark.start) + (decision.right ?? mark.wrong);
    done = mark.end;
    return { ...mark, ...decision, start: mark.start + shift, end: text.length };
  });
  return { ...draft, text: text + draft.text.slice(done), marks };
}

/** The draft with one mark stretched over its whole word, or null if that word has been changed. */
export function widened(draft, id) {
  const mark = draft.marks.find((each) => each.id === id);
  const [start, end] = [mark.start - mark.before.length, mark.end + mark.after.length];
  const inside = (other) => other !== mark && other.start < end && start < other.end;
  const wrong = worded(mark, mark.wrong);
  if (draft.text.slice(start, end) !== wrong) return null;
  if (draft.marks.some((other) => inside(other) && other.status === "accepted")) return null;
  const candidates = mark.candidates.map((right) => worded(mark, right));
  const wide = { ...mark, start, end, lead: 0, trail: 0, before: "", wrong, after: "", candidates };
  return { ...draft, marks: draft.marks.filter((other) => !inside(other)).map((other) => (other === mark ? wide : other)) };
}

/** The draft with fresh findings in place of its open marks. What the writer has decided stays decided. */
export function found(draft, findings, checked) {
  const key = (mark) => `${mark.start} ${mark.end} ${mark.kind}`;
  const ids = new Map(draft.marks.map((mark) => [key(mark), mark.id]));
  const settled = draft.marks.filter((mark) => !isOpen(mark));
  const clash = (a, b) => (a.start < b.end && b.start < a.end) || (a.start === b.start && a.end === b.end);
  let last = draft.marks.reduce((most, mark) => Math.max(most, mark.id), 0);
  const fresh = findings
    .filter((finding) => !settled.some((mark) => clash(mark, finding)))
    .map((finding) => ({ ...finding, id: ids.get(key(finding)) ?? ++last, status: "open" }));
  return { ...draft, marks: [...settled, ...fresh].sort((a, b) => a.start - b.start || a.end - b.end), checked };
}

/** For the Word file: each accepted mark as a change, and each open one as a comment, in the original's code points. */
export function revisions(draft) {
  const length = (text) => [...text].length;
  let end = 0;
  let done = 0;
  return draft.marks.flatMap((mark) => {
    const start = end + length(draft.text.slice(done, mark.start));
    [end, done] = [start + length(mark.wrong), mark.end];
    const right = mark.status === "accepted" ? mark.right : null;
    const suggested = right ?? mark.candidates[0];
    const advice = suggested === undefined ? "" : `建议改为“${worded(mark, suggested)}”`;
    return mark.status === "ignored" ? [] : [[start, end, right, `${mark.reason}：“${worded(mark, mark.wrong)}”${advice}。`]];
  });
}
