// The addresses to which a tab's mocks and headers could apply.

/** Whether a WebSocket's address fits one of the globs. @param {string[]} globs @param {any} address @param {string} base */
export const isRuled = (globs, address, base) =>
  globs.some(
    (glob) =>
      URL.canParse(address, base) &&
      new RegExp(`^${glob.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*")}$`).test(
        new URL(address, base).href.replace(/^ws/, "http"),
      ),
  );
