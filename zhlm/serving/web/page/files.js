// Opening a file, and taking the result away.

import { check } from "./checking.js";
import { $, element, toast } from "./dom.js";
import { displayed, EMPTY, isOpen, isWord, revisions } from "./draft.js";
import * as server from "./server.js";
import { act, state } from "./store.js";

const LINE_END = /\r\n?|\n/g;

/** Start on another text. The last one can be brought back by undoing. */
export function begin(draft) {
  act({ draft: { ...EMPTY, ...draft }, current: null, view: "open" });
  scrollTo(0, 0);
  check();
}

async function open(file) {
  const blob = new Blob([await file.arrayBuffer()]); // a copy, since the file itself may be saved again
  const { text, format, bom } = await server.open(file.name, blob);
  const kept = format === "docx" ? { blob } : { bom, ends: text.includes("\r") ? text.match(LINE_END) : [] };
  begin({ text: text.replace(LINE_END, "\n"), format, file: { id: Date.now(), name: file.name, ...kept } });
}

/** The text with the byte-order mark and line ends of its file. */
function asSaved({ text, file }) {
  const ends = file?.ends ?? [];
  let line = 0;
  return (file?.bom ? "\ufeff" : "") + text.replaceAll("\n", () => ends[line++] ?? ends[0] ?? "\n");
}

async function download() {
  const { draft } = state;
  const blob = isWord(draft) ? await server.revise(draft.file.blob, revisions(draft)) : new Blob([asSaved(draft)]);
  const name = draft.file?.name ?? (draft.format === "markdown" ? "文稿.md" : "文稿.txt");
  const link = element("a", { href: URL.createObjectURL(blob), download: name.replace(/(\.[^.]*)?$/, "-校对$1") });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (isWord(draft)) toast(`接受的改动已写成修订${draft.marks.some(isOpen) ? "，还没处理的写成了批注" : ""}。`);
}

async function copy() {
  if (navigator.clipboard) await navigator.clipboard.writeText(displayed(state.draft));
  else {
    $("text").select(); // on another machine's page, which is not served over HTTPS
    document.execCommand("copy");
  }
  toast("已复制全文。");
}

const report = (error) => toast(error instanceof DOMException ? `浏览器没能完成。（${error.message}）` : error.message);
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

$("open").onclick = () => $("file").click();
$("file").onchange = async () => {
  if ($("file").files.length) await open($("file").files[0]).catch(report);
  $("file").value = "";
};
$("download").onclick = () => download().catch(report);
$("copy").onclick = () => copy().catch(report);
addEventListener("dragover", (event) => {
  if (document.body.classList.toggle("dropping", hasFiles(event))) event.preventDefault();
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!hasFiles(event)) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]).catch(report);
});
