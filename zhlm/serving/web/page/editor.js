// The textarea, and the marked copy behind it. Only the lines that change are drawn again.

import { $, element, number } from "./dom.js";
import { difference, displayed, isOpen, isWord, span, typed } from "./draft.js";
import { choose, current } from "./review.js";
import { act, state, watch } from "./store.js";

const area = $("text");
const copy = $("marks");
let drawn = { draft: null, lines: [] };

/** The class that gives a mark its colour. */
export const colour = (mark) => (mark.status === "accepted" ? "accepted" : mark.rule ? "rule" : "typo");

/** Each line's text and marked stretches, with a key that is the same when they are. */
function linesOf(text, marks) {
  let start = 0;
  let first = 0;
  return text.split("\n").map((line) => {
    const end = start + line.length;
    const stretches = [];
    while (first < marks.length && span(marks[first])[1] < start) first++;
    for (let i = first, done = start; i < marks.length && span(marks[i])[0] <= end; i++) {
      const from = Math.max(span(marks[i])[0], done);
      done = Math.max(from, Math.min(span(marks[i])[1], end, marks[i + 1]?.start ?? end));
      stretches.push([from - start, done - start, marks[i].id, `${colour(marks[i])} ${marks[i].status}`]);
    }
    start = end + 1;
    return { line, stretches, key: stretches.join() };
  });
}

function drawLine({ line, stretches }) {
  const row = element("div");
  let done = 0;
  for (const [from, to, id, className] of stretches) {
    const mark = element("mark", { className, textContent: line.slice(from, to) });
    mark.dataset.id = id;
    row.append(line.slice(done, from), mark);
    done = to;
  }
  row.append(line.slice(done));
  return row;
}

function drawLines(lines) {
  const old = drawn.lines;
  const same = (a, b) => a.line === b.line && a.key === b.key;
  let tail = 0;
  while (tail < Math.min(old.length, lines.length) && same(old.at(-1 - tail), lines.at(-1 - tail))) tail++;
  const rows = [...copy.children];
  const added = document.createDocumentFragment();
  lines.slice(0, lines.length - tail).forEach((line, i) => {
    if (i >= old.length - tail) added.append(drawLine(line));
    else if (!same(old[i], line)) rows[i].replaceWith(drawLine(line));
  });
  rows.slice(lines.length - tail, old.length - tail).forEach((row) => row.remove());
  copy.insertBefore(added, rows[old.length - tail] ?? null);
}

/** Change only what differs, so that the caret lands there. */
function setText(text) {
  const old = area.value;
  if (old === text) return;
  const { head, tail } = difference(old, text);
  area.setRangeText(text.slice(head, text.length - tail), head, old.length - tail, "end");
}

function draw() {
  const { draft } = state;
  if (draft !== drawn.draft) {
    const text = displayed(draft);
    const lines = linesOf(text, draft.marks);
    setText(text);
    drawLines(lines);
    drawn = { draft, lines };
    area.readOnly = isWord(draft);
    $("name").textContent = (draft.file?.name ?? "草稿") + (isWord(draft) ? " · 只改标出的地方，下载时写成修订" : "");
    $("length").textContent = `${number(text.replace(/[\s\udc00-\udfff]/g, "").length)} 字`;
    $("format").value = draft.format;
    $("format").hidden = Boolean(draft.file);
  }
  const wanted = copy.querySelector(`mark[data-id="${current()?.id}"]`);
  for (const mark of copy.querySelectorAll(".current")) mark.classList.toggle("current", mark === wanted);
  wanted?.classList.add("current");
}

/** Scroll to the current mark. */
export const reveal = () => copy.querySelector(".current")?.scrollIntoView({ block: "nearest" });

/** Put the caret in the text, at the current mark. */
export function enter() {
  if (current()) area.setSelectionRange(current().start, current().end);
  area.focus({ preventScroll: true });
}

area.addEventListener("input", () => act({ draft: typed(state.draft, area.value) }, { typing: true }));
area.addEventListener("scroll", () => (area.scrollTop = 0)); // it is as tall as its text, but for a moment
area.addEventListener("click", () => {
  const at = area.selectionStart;
  const touched = state.draft.marks.filter((mark) => span(mark)[0] <= at && at <= span(mark)[1]);
  const mark = touched.find(isOpen) ?? touched.find((each) => each.status === "accepted");
  if (!mark || at !== area.selectionEnd) return;
  choose(mark);
  if (matchMedia("(max-width: 820px)").matches && isOpen(mark)) $("card").focus({ preventScroll: true }); // in place of a keyboard
});
$("format").addEventListener("change", () => act({ draft: { ...state.draft, format: $("format").value } }));
watch(draw);
