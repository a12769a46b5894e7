// WebView draws a scroll bar despite `scrollbar-width: none`, which also turns ::-webkit-scrollbar off.
// PageSheets.java does the same for sheets of other origins, and UserStyle.java for style attributes.

import { sheetHooks } from "./sheets.js";

/** The new rule is nested, so that the page's own keep their indexes. @param {any} group a sheet or a rule */
function hideIn(group) {
  try {
    for (const rule of (group.styleSheet ?? group).cssRules ?? [])
      if (rule.styleSheet || rule.cssRules?.length || rule.style?.scrollbarWidth === "none") hideIn(rule);
  } catch {
    // It is of another origin.
  }
  if (group.style?.scrollbarWidth !== "none" || !group.insertRule) return;
  group.style.setProperty("scrollbar-width", "auto", group.style.getPropertyPriority("scrollbar-width"));
  group.insertRule("&::-webkit-scrollbar { display: none }");
}

sheetHooks.push((sheet, text) => {
  if (text === null || /scrollbar-width|@import/.test(text)) hideIn(sheet);
});
