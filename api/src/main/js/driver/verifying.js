// What verify asks of a page: to hold still for its picture, and which style rules it uses.
import { operations } from "./bridge.js";
import { selectDeep } from "./tree.js";

/** The text of a sheet's rules, those that it imports too. @param {CSSStyleSheet | null} sheet @returns {string} */
function textOf(sheet) {
  try {
    return [...(sheet?.cssRules ?? [])]
      .map((rule) => (rule instanceof CSSImportRule ? textOf(rule.styleSheet) : rule.cssText))
      .join("");
  } catch {
    // Another origin's sheet cannot be read, and is not the project's.
    return "";
  }
}

const styleText = () =>
  [...document.styleSheets, ...(document.adoptedStyleSheets ?? [])].map(textOf).join("");

const LOOKS =
  "color background-color background-image font padding margin border border-radius box-shadow opacity text-align text-decoration-line text-transform".split(
    " ",
  );

/** How each kind of element with each text is styled. Rows of data may come and go, and change none of it. */
function styles() {
  const entries = selectDeep("body, body *")
    .slice(0, 1500)
    .map((element) => {
      const style = getComputedStyle(element);
      const text = [...element.childNodes]
        .map((node) => (node.nodeType === 3 ? node.nodeValue : ""))
        .join("");
      return `${element.localName} ${text.trim().slice(0, 60)}\n${LOOKS.map((name) => style.getPropertyValue(name)).join(";")}`;
    });
  return [...new Set(entries)];
}

/** Ends each animation or stops it at its start, and takes the caret away. */
operations.holdStill = () => {
  /** @type {HTMLElement | null} */ (document.activeElement)?.style?.setProperty(
    "caret-color",
    "transparent",
  );
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
    else {
      animation.pause();
      animation.currentTime = 0;
    }
  }
  /** @param {Element} element */
  const boxInPage = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + window.scrollX, y: y + window.scrollY, width, height };
  };
  const hasTime = (/** @type {Node} */ node) =>
    node.nodeType === 3 && /\d[:./-]\d|\d{4}|\bago\b|just now/.test(node.nodeValue ?? "");
  return {
    markup:
      (document.body?.outerHTML ?? "").replace(/<script[^]*?<\/script>|<input[^>]*hidden[^>]*>/g, "") +
      styleText(),
    styles: styles(),
    moving: selectDeep(
      "video, marquee, progress:not([value]), img[src*='.gif' i], svg:has(animate, animateTransform)",
    ).map(boxInPage),
    passing: selectDeep("body *")
      .filter((element) => [...element.childNodes].some(hasTime))
      .slice(0, 500)
      .map(boxInPage),
  };
};

/** States that a person brings about, and parts of an element, which no query finds. */
const STATES =
  /::?(before|after|placeholder|selection|marker|backdrop|first-l\w+|-\w[\w-]*|hover|active|visited|focus[\w-]*)(?![\w-(])/g;

/** For each rule, whether the page has it and an element that it styles; null where that cannot be told. */
operations.matchRules = (
  /** @type {{rules: {selector: string, media: string[]}[], modules: boolean}} */ { rules, modules },
) => {
  const loaded = styleText();
  const matches = rules.map(({ selector, media }) => {
    // A compiler may scope a rule or hash its classes, and keeps the names in it.
    const plain = selector
      .replace(/:(global|deep|slotted)\(/g, ":is(")
      .replace(/:not\([^()]*\)/g, (not) => (not.search(STATES) < 0 ? not : ""))
      .replace(STATES, ":is(*)");
    const query = modules ? plain.replace(/\.([\w-]+)/g, '[class*="$1"]') : plain;
    const names = plain.match(/(?<=[.#])[a-z_][\w-]*/gi) ?? [];
    try {
      if (/:host/.test(query)) return null;
      return (
        media.every((condition) => window.matchMedia(condition).matches) &&
        names.every((name) => loaded.includes(name)) &&
        selectDeep(query).length > 0
      );
    } catch {
      return null;
    }
  });
  return { matches };
};
