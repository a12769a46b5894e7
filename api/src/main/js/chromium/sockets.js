// DevTools cannot intercept a WebSocket, so those that the desk must see go through the desk's own.

import { operations } from "../driver/bridge.js";
import { ownOrigin } from "../driver/native.js";
import { installWebSocket } from "../driver/websocket.js";
import { isRuled } from "./globs.js";

const PROJECT_ORIGIN = /^http:\/\/p[0-9a-f]{24}\.localhost$/;

/** @type {string[]} */
let ruled = [];

/** Takes the globs that cover the addresses of the tab's mocks and headers. */
operations.ruleSockets = (/** @type {{globs: string[]}} */ { globs }) => {
  ruled = globs;
};

installWebSocket(
  PROJECT_ORIGIN.test(ownOrigin) ? undefined : (address) => isRuled(ruled, address, document.baseURI),
);
