// The bundle for Chromium.

import { start } from "../driver/entry.js";
import { ownOrigin } from "../driver/native.js";
import { installWebSocket } from "../driver/websocket.js";
import "./clipboard.js";
import "./editing.js";
import "./floods.js";
import "./frames.js";
import "./pickers.js";
import "./pointer.js";
import "./resting.js";
import "./uploads.js";

const PROJECT_ORIGIN = /^http:\/\/p[0-9a-f]{24}\.localhost$/;

if (PROJECT_ORIGIN.test(ownOrigin)) installWebSocket();
start();
