// Each file has its own encoding. Where it is not UTF-8, the reviewer chooses by how a line of it reads.

import { element } from "./dom.js";

// It marks text as UTF-8, whatever encoding is chosen for the file beside it.
export const BOM = "\ufeff";
const NAMES = { "windows-1252": "Western", "windows-1250": "Central European", "windows-1251": "Cyrillic" };
const DECLARED = /^<\?xml[^<>]*encoding=["'](?!utf)|Content-Type:[^\n]*?charset=(?!utf|CHARSET)/i;

const opening = (bytes) => new TextDecoder("windows-1252").decode(bytes.slice(0, 2000));
// A workbook, UTF-16 with its mark, and a file that declares its encoding are the server's to read.
const isPlain = (bytes) => !/^(PK\x03\x04|ÿþ|þÿ|%PDF)|\0/.test(opening(bytes)) && !DECLARED.test(opening(bytes));

export function needsEncoding(bytes) {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return false;
  } catch {
    return isPlain(bytes);
  }
}

export function menu(chosen, onChange) {
  const at = new Uint8Array(chosen.bytes).findIndex((byte) => byte > 127);
  const preview = (label) => new TextDecoder(label).decode(chosen.bytes.slice(Math.max(at - 12, 0), at + 28)).replace(/\s+/g, " ");
  const options = Object.entries(NAMES).map(([label, name]) => new Option(`${name}: …${preview(label)}…`, label));
  const select = element("select", { onchange: () => ((chosen.encoding = select.value), onChange()) }, new Option("Choose…", ""), ...options);
  select.value = chosen.encoding ?? "";
  return element("label", {}, `${chosen.file.name} is not UTF-8. Which of these reads right?`, select);
}

export const inUtf8 = ({ file, bytes, encoding }) => (bytes && isPlain(bytes) ? new File([BOM, new TextDecoder(encoding).decode(bytes)], file.name) : file);
