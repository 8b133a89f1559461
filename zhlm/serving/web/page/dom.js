// Small helpers for the page. Text only ever enters it as text nodes.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const number = (value) => value.toLocaleString("zh-CN");

let fading;

export function toast(message) {
  $("toast").textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => ($("toast").textContent = ""), 2500 + 100 * message.length);
}
