// Loads a page's own style sheets again, without loading the page.
import { operations } from "./bridge.js";
import { selectDeep } from "./tree.js";

operations.swapStyleSheets = () => {
  for (const old of /** @type {HTMLLinkElement[]} */ (selectDeep("link[rel~=stylesheet][href]"))) {
    const address = new URL(old.href);
    if (address.origin !== window.origin) continue;
    address.searchParams.set("t", String(Date.now()));
    const link = /** @type {HTMLLinkElement} */ (old.cloneNode());
    link.href = address.href;
    link.removeAttribute("integrity");
    link.addEventListener("load", () => old.remove());
    old.after(link);
  }
};
