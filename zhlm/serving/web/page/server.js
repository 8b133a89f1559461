// Requests to the server. A failure is an Error whose message is fit for the writer.

async function ask(path, body) {
  let response;
  try {
    response = await fetch(`api/${path}`, { method: body ? "POST" : "GET", body });
    if (response.ok) return await (path === "revise" ? response.blob() : response.json());
  } catch {
    throw new Error("连不上校对服务，请确认 zhlm serve 还在运行。");
  }
  if (response.status === 413) throw new Error(tooLong());
  const cause = (await response.text()).replace(/^Error: /, "").slice(0, 300);
  const unread = path === "open" && response.status === 400;
  throw new Error(`${unread ? "读不了这个文件，请另存为 .docx 或 .txt 再试" : "校对服务出了错"}。（${cause}）`);
}

let limits = { maxText: Infinity, maxFile: Infinity };

const tooLong = () => `一次最多校对 ${limits.maxText / 1e4} 万字，文件不超过 ${limits.maxFile / 1e6} MB。请分成几部分。`;
const withFile = (head, blob) => new Blob([JSON.stringify(head), "\n", blob]);

export async function settings() {
  return (limits = await ask("settings"));
}

export async function check({ text, format }, switches, words) {
  if (text.length > limits.maxText) throw new Error(tooLong());
  return text ? ask("check", JSON.stringify({ text, format, switches, words })) : [];
}

export async function open(name, blob) {
  if (blob.size > limits.maxFile) throw new Error(tooLong());
  return ask("open", withFile(name, blob));
}

export const revise = (blob, revisions) => ask("revise", withFile(revisions, blob));
