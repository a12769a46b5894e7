/**
 * What a document shows, one line each, after a mark: "!" in a message or a main heading, "+" in a list's item or
 * a table's row, "-" for other text, and "=" for a field's label and value. Exported tests hold this function too.
 * @param {(element: Element) => CSSStyleDeclaration} [styleOf]
 * @param {(element: HTMLElement) => ShadowRoot | null | undefined} [shadowOf]
 */
export function readView(styleOf = getComputedStyle, shadowOf = (element) => element.shadowRoot) {
  const notices =
    "h1, [role=alert], [role=status], [aria-live]:not([role=log]), output, [class*=flash i], [class*=success i], [class*=error i], [class*=toast i], [class*=notif i]";
  const items = "li, tr, article, [role=listitem], [role=row], [role=treeitem], [role=log] > *";
  const tidy = (/** @type {string} */ text) => text.replace(/\s+/g, " ").trim();
  let [view, line, mark] = ["", "", "-"];
  const endLine = () => {
    if (line.trim()) view += `${mark}${tidy(line)}\n`;
    [line, mark] = ["", "-"];
  };
  /** @param {HTMLInputElement} field */
  const readField = (field) => {
    const label = [...(field.labels?.[0]?.childNodes ?? [])].filter((node) => !node.contains(field));
    const name = field.ariaLabel || tidy(label.map((node) => node.textContent).join("")) || field.placeholder;
    const value = /^(checkbox|radio)$/.test(field.type)
      ? `${field.checked ? "" : "not "}checked`
      : field instanceof HTMLSelectElement
        ? [...field.selectedOptions].map((option) => option.label).join(", ")
        : field.value;
    if (/^(submit|button|reset)$/.test(field.type)) view += `-${tidy(value)}\n`;
    else if (!/^(password|file)$/.test(field.type))
      view += `=${tidy(name || field.name || field.id)}\t${tidy(value.slice(0, 1000))}\n`;
  };
  /** @param {HTMLElement} element @param {string} outer */
  const read = (element, outer) => {
    const { display, visibility } = styleOf(element);
    if (display === "none" || /^(script|style|noscript|iframe|title)$/.test(element.localName)) return;
    const own = outer === "+" || element.matches(items) ? "+" : element.matches(notices) ? "!" : outer;
    const isField = /^(input|select|textarea)$/.test(element.localName);
    const breaks = isField || !/^(inline|contents)$/.test(display) || element.localName === "br";
    const gap = element.localName === "a" ? " " : "";
    if (breaks) endLine();
    line += gap;
    if (isField && visibility === "visible") readField(/** @type {HTMLInputElement} */ (element));
    const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    const closed = element.matches("details:not([open])");
    for (const node of isField ? [] : slotted.length ? slotted : (shadowOf(element) ?? element).childNodes) {
      if (closed && node.nodeName !== "SUMMARY") continue;
      if (node.nodeType === Node.ELEMENT_NODE) read(/** @type {HTMLElement} */ (node), own);
      else if (node.nodeType === Node.TEXT_NODE && visibility === "visible") {
        line += node.nodeValue;
        if (own !== "-" && node.nodeValue?.trim()) mark = own;
      }
    }
    line += gap;
    if (breaks) endLine();
  };
  if (document.body && (window === top || innerWidth > 0)) read(document.body, "-");
  endLine();
  return view.toWellFormed();
}
