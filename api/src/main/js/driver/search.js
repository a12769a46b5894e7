// `find`: the outline's lines, each with whether it holds a text.

import { operations } from "./bridge.js";
import { foldCase, quote, squeeze, tidy } from "./text.js";
import { walkPage } from "./walk.js";

/** The line's text, around the match if that was cut off. @param {import("./walk.js").Line} line @param {string} wanted */
function excerpt(line, wanted) {
  const at = line.whole?.toLowerCase().indexOf(tidy(wanted).toLowerCase()) ?? -1;
  return line.whole && at > 400 && line.text.startsWith("text ")
    ? `text ${quote(`…${line.whole.slice(at - 200)}`, 600)}`
    : line.text;
}

/** Rows as the outline's, in which `flagged` says "matches". */
operations.search = (/** @type {{find: string}} */ { find }) => {
  const wanted = foldCase(squeeze(find));
  const rows = walkPage(Infinity, null).lines.map((line) => {
    const texts = [line.text, line.whole ?? "", line.text.replace(/\\(.)|["|]/g, "$1")];
    const flagged = !!line.always || texts.some((text) => foldCase(squeeze(text)).includes(wanted));
    return { depth: line.depth, text: excerpt(line, find), flagged, frame: line.frame };
  });
  return { rows };
};
