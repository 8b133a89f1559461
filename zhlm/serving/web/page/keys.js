// The keyboard. The dialog #keys in index.html tells the writer of these.

import { check } from "./checking.js";
import { $ } from "./dom.js";
import { enter } from "./editor.js";
import { showing } from "./panel.js";
import * as review from "./review.js";
import { redo, undo } from "./store.js";

const ON_CARD = {
  ArrowDown: showing(() => review.step(1)),
  ArrowUp: showing(() => review.step(-1)),
  Delete: showing(review.ignore),
  Backspace: showing(review.ignore),
  KeyW: showing(review.learn),
  Escape: enter,
};

/** Check, and go to the card if there is anything on it. */
export async function checkAndGo() {
  await check();
  if (review.current()) showing(() => {})();
}

function actionFor({ code, key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey || target.closest("dialog")) return null;
  if (key === "F8") return showing(() => review.step(shiftKey ? -1 : Number(target !== $("text"))));
  if (target.closest("#own")) return key === "Escape" ? showing(() => {}) : null;
  if (ctrlKey || metaKey) return { enter: checkAndGo, z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  if (!target.closest("#card")) return null;
  if (key === "Enter" && target === $("card")) return showing(() => review.accept());
  const candidate = /^[1-9]$/.test(key) ? review.current()?.candidates[key - 1] : undefined;
  return candidate === undefined ? ON_CARD[code] : showing(() => review.accept(candidate));
}

addEventListener("keydown", (event) => {
  const action = !event.isComposing && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
$("text").addEventListener("beforeinput", (event) => {
  const action = { historyUndo: undo, historyRedo: redo }[event.inputType]; // from the browser's own menu
  if (!action) return;
  event.preventDefault();
  action();
});
$("show-keys").onclick = () => $("keys").showModal();
