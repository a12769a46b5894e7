// The bundle for WebView: the driver, and polyfills for what that engine lacks.

import { start } from "../driver/entry.js";
import { installWebSocket } from "../driver/websocket.js";
import "./dates.js";
import "./downloads.js";
import "./keys.js";
import "./missing.js";
import "./online.js";
import "./requests.js";
import "./ticks.js";

installWebSocket();
start();
