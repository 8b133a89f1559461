// Starts the page, and keeps its toolbar.

import { check } from "./checking.js";
import { $, toast } from "./dom.js";
import { reveal } from "./editor.js";
import { begin } from "./files.js";
import { checkAndGo } from "./keys.js";
import "./options.js";
import { restore } from "./storage.js";
import { canRedo, canUndo, redo, state, undo, watch } from "./store.js";

const EXAMPLE = `秋季运动会通知

各位同学：
本周五下午，学校将在体育馆举行蓝球比赛，请各班按排好参赛队员，提前十分钟到场。
原定周五的班长会义改到下周一举行。报名表己经发到各班，请在周三以前交回。
比赛期间请注意安全，如果身体不适，要及时告诉老师。我们迫不急待地想看到大家的精彩表现！
`;

watch(() => {
  $("undo").disabled = !canUndo();
  $("redo").disabled = !canRedo();
  for (const id of ["clear", "copy", "download"]) $(id).disabled = !state.draft.text;
  $("download").textContent = state.draft.format === "docx" ? "下载修订稿" : "下载";
  $("failure").hidden = !state.failure;
  $("failure").firstChild.textContent = state.failure ? `${state.failure.message}你的文字都还在。` : "";
});

for (const [id, travel] of [["undo", undo], ["redo", redo]]) {
  $(id).onclick = () => {
    travel();
    reveal();
  };
}
$("clear").onclick = () => {
  begin({});
  $("text").focus();
  toast("已清空，可以撤销。");
};
$("example").onclick = () => begin({ text: EXAMPLE });
$("check").onclick = checkAndGo;
$("retry").onclick = check;

const early = $("text").value; // typed or pasted before this script ran
await restore();
if (early && early !== state.draft.text) begin({ text: early });
check();
