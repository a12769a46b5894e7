// The bundle for WebView: the driver, and polyfills for what that engine lacks.

import { start } from "../driver/entry.js";
import { keepPristineStorage } from "../driver/storage.js";
import { installWebSocket } from "../driver/websocket.js";
import "./dates.js";
import "./differences.js";
import "./downloads.js";
import "./fonts.js";
import "./keys.js";
import "./missing.js";
import "./needs.js";
import "./online.js";
import "./requests.js";
import "./shapes.js";
import "./ticks.js";

installWebSocket();
keepPristineStorage();
start();
