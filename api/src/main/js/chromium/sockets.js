// DevTools cannot intercept a WebSocket, so those that the desk must see go through the desk's own.

import { operations } from "../driver/bridge.js";
import { ownOrigin } from "../driver/native.js";
import { installWebSocket } from "../driver/websocket.js";

const PROJECT_ORIGIN = /^http:\/\/p[0-9a-f]{24}\.localhost$/;

/** @type {RegExp[]} */
let ruled = [];

/** Takes the globs that cover the addresses of the tab's mocks and headers. */
operations.ruleSockets = (/** @type {{globs: string[]}} */ { globs }) => {
  ruled = globs.map((glob) => new RegExp(`^${glob.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*")}$`));
};

/** @param {any} address */
const isRuled = (address) =>
  ruled.some(
    (glob) =>
      URL.canParse(address, document.baseURI) &&
      glob.test(new URL(address, document.baseURI).href.replace(/^ws/, "http")),
  );

installWebSocket(PROJECT_ORIGIN.test(ownOrigin) ? undefined : isRuled);
