// Samples by row and tool, printed as Markdown tables.

/** @type {Map<string, {target: number, samples: Map<string, number[]>}>} */
const rows = new Map();

/** @param {string} row @param {number} target the ratio aimed at, or 0 @param {string} tool @param {number} value */
export function note(row, target, tool, value) {
  const { samples } = rows.get(row) ?? { samples: new Map() };
  rows.set(row, { target, samples: samples.set(tool, [...(samples.get(tool) ?? []), value]) });
}

/** Milliseconds that work takes. @param {() => unknown} work */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** @param {number[]} values @param {number} share */
export function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  return (sorted[Math.floor(at)] + sorted[Math.ceil(at)]) / 2;
}

/** @param {number} value */
const shown = (value) => (value < 20 ? Number(value.toFixed(1)) : Math.round(value)).toLocaleString("en");

/** The median, with the quartiles. @param {number[]} values */
export function cell(values) {
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => shown(quantile(values, share)));
  return low === high ? median : `${median} (${low}–${high})`;
}

/** Prints and forgets the rows so far. The ratio is the first column's median to the least of the others'. */
export function print() {
  const tools = [...new Set([...rows.values()].flatMap(({ samples }) => [...samples.keys()]))];
  const lines = [["Work", ...tools, "Ratio", "Target"]];
  for (const [row, { target, samples }] of rows) {
    const [ours, ...theirs] = tools.flatMap((tool) =>
      samples.has(tool) ? [quantile(samples.get(tool) ?? [], 0.5)] : [],
    );
    const ratio = Number((ours / Math.min(...theirs)).toFixed(2));
    const cells = tools.map((tool) => (samples.has(tool) ? cell(samples.get(tool) ?? []) : ""));
    lines.push([
      row,
      ...cells,
      theirs.length ? `${ratio}×` : "",
      target && theirs.length ? `${target}×, ${ratio <= target ? "met" : "missed"}` : "",
    ]);
  }
  if (rows.size) table(lines);
  rows.clear();
}

/** @param {string[][]} lines the heading first */
export function table([heading, ...lines]) {
  console.log(
    `${[heading, heading.map(() => "---"), ...lines].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`,
  );
}
