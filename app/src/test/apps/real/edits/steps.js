// The kinds of edit that the tables are written in. In any text, MARK and COLOUR stand for values that only this step has.

/**
 * @typedef {object} Change
 * @property {string} file
 * @property {string} [slot] text of the original file; it, or what last replaced it, gives way to `text`
 * @property {string | null} [text] without a slot, the whole file; null deletes it
 * @property {string} [append]
 * @property {string} [from] the file's old name
 * @property {boolean} [undo] restores the text from before the last change
 * @property {number} [pause] milliseconds to wait first
 *
 * @typedef {object} Step
 * @property {string} name
 * @property {Change[]} changes
 * @property {string} shows an expression that is true in a page that shows the edit
 * @property {"shows" | "stale" | "unused" | "broken" | "crashed"} expect what a fresh load should find
 * @property {string[]} [judged] the files whose states make the verdict; all that changed, unless given
 * @property {boolean} [unnamed] always asks with `true`
 * @property {object} [before] a request to make before the edit
 * @property {object} [request] further fields of the call, which then waits until the edit is built
 * @property {string} [keeps] an expression that a needless reload makes false
 * @property {boolean} [keptAsState] a hot update keeps the old value, so `live` needs a hint about state
 * @property {boolean} [declined] the page refuses the update, so `not_live` is right while the tab is old
 */

/** @param {string} file @param {string} slot @returns {Change} */
export const swap = (file, slot, text = "MARK") => ({ file, slot, text });
/** @param {string} file @param {string | null} text @returns {Change} */
export const put = (file, text) => ({ file, text });
/** @param {string} text */
export const has = (text) => `document.body.innerText.includes(${JSON.stringify(text)})`;
/** @param {string} selector @param {string} property */
export const styled = (selector, property, value = "COLOUR") =>
  `getComputedStyle(document.querySelector("${selector}")).${property} === "${value}"`;

/** Each kind gives a list of steps, which `--only` takes or leaves together.
 * @param {string} name @param {Change[]} changes @param {Partial<Step>} more @returns {Step[]} */
export const step = (name, changes, more = {}) => [
  { name, changes, shows: has("MARK"), expect: "shows", ...more },
];

/** @param {string} name @param {string} file @param {string} slot @param {Partial<Step>} [more] */
export const text = (name, file, slot, more) => step(name, [swap(file, slot)], more);

/** @param {string} file */
export const style = (file, slot = "rgb(90, 10, 10)", selector = "h1", property = "color") =>
  step("style", [swap(file, slot, "COLOUR")], { shows: styled(selector, property) });

/** @param {string} file */
export const buttonStyle = (file) => style(file, "rgb(0, 60, 160)", "button", "backgroundColor");

/** @param {string} file @param {string} slot */
export const slow = (file, slot) => step("slow build", [swap(file, slot, "slowMARK")]);

/** The pause is longer than the 50 ms in which Vite's watcher drops a second change.
 * @param {string} file @param {string} slot */
export const twice = (file, slot, pause = 120) =>
  step("two quick edits", [swap(file, slot, "slowly"), { ...swap(file, slot), pause }]);

/** @param {string} file @param {string} append @param {Step["expect"]} expect */
export const broken = (file, append = "\nconst = <;\n", expect = "broken") => [
  ...step("broken", [{ file, append }], { shows: "true", expect }),
  ...step("undone", [{ file, undo: true }], { shows: "true" }),
];

/** @param {string} file @param {string} slot */
export const unused = (file, slot = "unused1") => text("unused", file, slot, { expect: "unused" });

/** @param {Partial<Step>} [more] */
export const dotenv = (more, file = ".env") => text("environment", file, "env1", { unnamed: true, ...more });

/** @param {string} file @param {string} other @param {string} slot @param {Partial<Step>} [more] */
export const ignored = (file, other, slot, more) =>
  step("ignored by the watcher", [swap(file, "ignored1"), swap(other, slot, "beside")], {
    expect: "stale",
    judged: [file],
    ...more,
  });

/** A file that the framework finds by its place, with no import.
 * @param {string} file @param {string} moved @param {string} source holds MARK
 * @param {(file: string) => string} shows true while the page shows the file under that name */
export const discovered = (file, moved, source, shows) => [
  ...step("new", [put(file, source)], { shows: shows(file) }),
  ...step("renamed", [{ file: moved, from: file }], { shows: `${shows(moved)} && !(${shows(file)})` }),
  ...step("deleted", [put(moved, null)], { shows: `!(${shows(moved)})`, unnamed: true }),
];

/** @typedef {{head: string, sigil: string, word: (text: string) => string, use: (name: string, path: string) => string, join: (list: string) => string}} Language */
/** @type {Language} */
const script = {
  head: "// imports",
  sigil: "",
  word: (text) => `export const word = "${text}";\n`,
  use: (name, path) => `import { word as ${name} } from "./${path}.js";`,
  join: (list) => `export const parts = [${list}].join(" ");`,
};
/** @type {Record<string, Language>} */
const LANGUAGES = {
  js: script,
  ts: script,
  py: {
    head: "# imports",
    sigil: "",
    word: (text) => `word = "${text}"\n`,
    use: (name, path) => `from ${path.replace("/", ".")} import word as ${name}`,
    join: (list) => `parts = " ".join(map(str, [${list}]))`,
  },
  php: {
    head: "// imports",
    sigil: "$",
    word: (text) => `<?php return "${text}";\n`,
    use: (name, path) => `$${name} = require __DIR__ . "/${path}.php";`,
    join: (list) => `return implode(" ", [${list}]);`,
  },
};

/** A module `parts` for the stack to show, and the edits that any language has.
 * @param {string} folder ends in a slash, or is empty @returns {{setup: Change[], edits: Step[][]}} */
export function modules(folder, extension = "js") {
  const { head, sigil, word, use, join } = LANGUAGES[extension];
  const path = (/** @type {string} */ name) => `${folder}${name}.${extension}`;
  const parts = path("parts");
  const folders = ["logs", "cache", "build"];
  const lines = [
    ...(extension === "php" ? ["<?php"] : []),
    ...folders.map((name) => use(name, `${name}/word`)),
    head,
    join(`${folders.map((name) => sigil + name).join(", ")}, 7000 + 13, "none"`),
  ];
  const imports = (/** @type {string} */ line, /** @type {string} */ value) => [
    swap(parts, head, line),
    swap(parts, '"none"', value),
  ];
  return {
    setup: [
      put(parts, `${lines.join("\n")}\n`),
      put(path("unused"), word("unused1")),
      ...folders.map((name) => put(path(`${name}/word`), word(`${name}1`))),
    ],
    edits: [
      step("logic only", [swap(parts, "7000 + 13", "7000 - 13")], { shows: has("6987") }),
      ...folders.map((name) => text(`folder ${name}`, path(`${name}/word`), `${name}1`, { unnamed: true })),
      [
        ...step("new", [
          put(path("added"), word("MARK")),
          ...imports(use("added", "added"), `${sigil}added`),
        ]),
        ...step("renamed", [
          { file: path("moved"), from: path("added") },
          ...imports(use("moved", "moved"), `${sigil}moved, "MARK"`),
        ]),
        ...step("deleted", [...imports(head, '"MARK"'), put(path("moved"), null)], { judged: [parts] }),
      ],
      unused(path("unused")),
    ],
  };
}
