// The switches for groups of rules, and the writer's own word list.

import { check } from "./checking.js";
import { $ } from "./dom.js";
import { MAX_WORD } from "./review.js";
import { act, state, update, watch } from "./store.js";

const list = $("words").querySelector("textarea");
const entered = () => [...new Set(list.value.split("\n").map((line) => line.trim()))].filter(Boolean);

function draw() {
  for (const box of $("switches").elements) box.checked = state.switches[box.name] ?? state.defaults?.[box.name] ?? false;
  $("show-words").textContent = state.words.length ? `我的词表（${state.words.length}）` : "我的词表";
}

function validate() {
  const long = entered().some((word) => word.length > MAX_WORD);
  list.setCustomValidity(long ? `每行写一个词，不超过 ${MAX_WORD} 个字。` : "");
}

$("switches").onchange = ({ target }) => {
  update({ switches: { ...state.switches, [target.name]: target.checked } });
  check();
};
$("show-words").onclick = () => {
  list.value = state.words.map((word) => `${word}\n`).join("");
  validate();
  $("words").showModal();
};
list.oninput = validate;
$("words").onsubmit = ({ submitter }) => {
  if (submitter.value === "save") act({ words: entered() });
};
watch(draw);
