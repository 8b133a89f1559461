// Keeps the draft, the word list and the switches in the browser.
//
// Each tab has its own draft in sessionStorage, and a new tab starts from the latest one, in localStorage.
// Both are written at once, even as the page closes. A Word file is too large for them, and goes to IndexedDB.

import { toast } from "./dom.js";
import { displayed, EMPTY, isOpen, isWord } from "./draft.js";
import { state, update, watch } from "./store.js";

const PAUSE = 400; // milliseconds after a change
const FILES = 5; // kept at most, for as many tabs

let saved = {};
let timer;
let failed = false;

function files(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("zhlm");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", mode);
      const request = use(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** Keep a Word file under its id, which is the time when it was opened, in place of an `old` one. */
function keepFile(file, old) {
  return files("readwrite", (store) => {
    if (old?.blob) store.delete(old.id);
    if (file?.blob) store.put(file.blob, file.id);
    const ids = store.getAllKeys();
    ids.onsuccess = () => ids.result.slice(0, -FILES).forEach((id) => store.delete(id));
    return ids;
  });
}

function fail() {
  if (!failed) toast("浏览器存不下草稿。关闭页面前，请先复制或下载。");
  failed = true;
}

function save() {
  const { draft, words, switches } = state;
  if (draft.file !== saved.draft.file) keepFile(draft.file, saved.draft.file).catch(fail);
  try {
    if (words !== saved.words) localStorage.setItem("zhlm.words", JSON.stringify(words));
    if (switches !== saved.switches) localStorage.setItem("zhlm.switches", JSON.stringify(switches));
    if (draft !== saved.draft) {
      const json = JSON.stringify({ ...draft, marks: draft.marks.filter((mark) => !isOpen(mark)), checked: null });
      sessionStorage.setItem("zhlm.draft", json);
      if (draft.text || saved.draft.text) localStorage.setItem("zhlm.draft", json);
      failed = false;
    }
  } catch {
    fail();
  }
  saved = { draft, words, switches };
}

function read(key, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

async function withItsFile(draft) {
  const blob = await files("readonly", (store) => store.get(draft.file.id)).catch(() => null);
  if (blob) return { ...draft, file: { ...draft.file, blob } };
  toast("文字还在，但浏览器里已没有原来的 Word 文件。要下载修订稿，请重新打开它。");
  return { ...draft, text: displayed(draft), format: "text", file: null };
}

/** Bring back what was kept, and keep it from now on. */
export async function restore() {
  const draft = read("zhlm.draft", EMPTY);
  saved = {
    draft: isWord(draft) ? await withItsFile(draft) : draft,
    words: read("zhlm.words", []),
    switches: read("zhlm.switches", {}),
  };
  update(saved);
  watch(() => {
    clearTimeout(timer);
    timer = setTimeout(save, state.draft.file === saved.draft.file ? PAUSE : 0);
  });
  addEventListener("pagehide", save);
  addEventListener("beforeunload", (event) => {
    save();
    if (failed && state.draft.text) event.preventDefault();
  });
  addEventListener("storage", ({ key }) => {
    if (key === "zhlm.words") update({ words: (saved.words = read(key, [])) });
  });
}
