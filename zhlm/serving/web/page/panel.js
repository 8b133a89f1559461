// The summary, the card of the current mark, and the list.

import { isStale } from "./checking.js";
import { $, element, number } from "./dom.js";
import { displayed, isOpen, span, worded } from "./draft.js";
import { colour, reveal } from "./editor.js";
import * as review from "./review.js";
import { state, update, watch } from "./store.js";

const PAGE = 50; // rows of the list at a time
const CONTEXT = 18; // characters on each side
const STOP = /[\n。！？]/;

let onCard;

/** Text with its spaces and invisible characters made visible. */
function shown(text) {
  const code = (character) => `‹U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}›`;
  return text.replace(/[\t\n\r]+/g, "").replace(/[\p{Cf}\p{Cc}]/gu, code).replace(/\p{Zs}/gu, "␣") || "（无）";
}

function change(mark) {
  const right = mark.status === "accepted" ? mark.right : isOpen(mark) ? mark.candidates[0] : undefined;
  const wrong = element("del", {}, shown(worded(mark, mark.wrong)));
  if (right === undefined) return [wrong];
  return [wrong, element("span", { className: "arrow" }, "→"), element("ins", {}, shown(worded(mark, right)))];
}

function context(mark) {
  const text = displayed(state.draft);
  const [from, to] = span(mark);
  const before = [...text.slice(Math.max(from - 2 * CONTEXT, 0), from).split(STOP).at(-1)].slice(-CONTEXT);
  const after = [...text.slice(to, to + 2 * CONTEXT).split(STOP)[0]].slice(0, CONTEXT);
  const cut = (side) => (side.length === CONTEXT ? "…" : "");
  return [cut(before) + before.join(""), element("b", {}, text.slice(from, to)), after.join("") + cut(after)];
}

/** Do something to the marks, then show the one that is current and leave the keyboard on its card. */
export const showing = (action) => () => {
  action();
  $(review.current() ? "card" : "status").focus({ preventScroll: true });
  reveal();
  const row = $("list").querySelector('[aria-current="true"]');
  const list = $("list"); // scrollIntoView would move the page too
  if (row) list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, row.offsetTop + 2 * row.offsetHeight - list.clientHeight));
};

function drawCard(mark, marks) {
  $("card").hidden = !mark;
  if (!mark) return;
  $("position").textContent = `${number(marks.indexOf(mark) + 1)} / ${number(marks.length)}`;
  $("context").replaceChildren(...context(mark));
  const key = JSON.stringify({ ...mark, start: 0, end: 0 });
  if (key === onCard) return; // the writer may be typing a fix of their own
  onCard = key;
  const others = mark.candidates.slice(1, 9).map((right, i) => {
    const label = [element("small", {}, i + 2), shown(worded(mark, right))];
    return element("button", { onclick: showing(() => review.accept(right)) }, ...label);
  });
  $("card").className = colour(mark);
  $("reason").textContent = mark.reason + { open: "", accepted: " · 已接受", ignored: " · 已忽略" }[mark.status];
  $("change").replaceChildren(...change(mark));
  $("caution").textContent = isOpen(mark) && mark.held && mark.candidates.length ? `请留意：${mark.held}。` : "";
  $("candidates").replaceChildren(...(others.length ? ["其他候选", ...others] : []));
  $("own").reset();
  $("own").elements[0].placeholder = `或把“${shown(worded(mark, mark.wrong))}”改为……按回车`;
  $("choices").hidden = $("ignore").hidden = !isOpen(mark);
  $("accept").hidden = !isOpen(mark) || !mark.candidates.length;
  $("learn").hidden = !review.isLearnable(mark);
  $("reopen").hidden = isOpen(mark);
}

function drawList(mark, marks) {
  const first = Math.max(marks.indexOf(mark), 0);
  const start = first - (first % PAGE);
  const row = (target, properties, ...content) =>
    element("li", {}, element("button", { onclick: showing(() => review.choose(target)), tabIndex: -1, ...properties }, ...content));
  const rows = marks.slice(start, start + PAGE).map((each) => {
    const reason = element("span", { className: "reason" }, each.status === "ignored" ? "已忽略" : each.reason);
    return row(each, { className: colour(each), ariaCurrent: each === mark }, element("span", {}, ...change(each)), reason);
  });
  const rest = marks.length - start - PAGE;
  if (start) rows.unshift(row(marks[start - 1], { className: "link" }, `前面还有 ${number(start)} 处`));
  if (rest > 0) rows.push(row(marks[start + PAGE], { className: "link" }, `后面还有 ${number(rest)} 处`));
  $("list").replaceChildren(...rows);
}

function status(open, done) {
  if (!state.draft.text.trim()) return "还没有文字";
  if (isStale()) return state.failure ? "尚未校对" : "正在校对…";
  return open ? `${number(open)} 处待处理` : done ? "都处理完了" : "没有发现问题";
}

function draw() {
  const open = state.draft.marks.filter(isOpen).length;
  const done = state.draft.marks.length - open;
  const said = status(open, done);
  if ($("status").textContent !== said) $("status").textContent = said;
  $("example").hidden = Boolean(state.draft.text);
  $("accept-safe").hidden = !review.safe().length;
  $("accept-safe").textContent = `接受有把握的 ${number(review.safe().length)} 处`;
  $("views").hidden = !state.draft.marks.length;
  for (const tab of $("views").children) {
    tab.textContent = tab.value === "open" ? `待处理 ${number(open)}` : `已处理 ${number(done)}`;
    tab.ariaPressed = tab.value === state.view;
  }
  drawCard(review.current(), review.listed());
  drawList(review.current(), review.listed());
}

$("accept").onclick = showing(() => review.accept());
$("ignore").onclick = showing(review.ignore);
$("learn").onclick = showing(review.learn);
$("reopen").onclick = showing(review.reopen);
$("accept-safe").onclick = showing(review.acceptSafe);
$("previous").onclick = showing(() => review.step(-1));
$("next").onclick = showing(() => review.step(1));
$("own").onsubmit = (event) => {
  event.preventDefault();
  if ($("own").elements[0].value) showing(() => review.rewrite($("own").elements[0].value))();
};
for (const tab of $("views").children) tab.onclick = () => update({ view: tab.value });
watch(draw);
