// The bundle for WebView: the driver, and polyfills for what that engine lacks.

import { start } from "../driver/entry.js";
import { keepPristineStorage } from "../driver/storage.js";
import { installWebSocket } from "../driver/websocket.js";
import "./dates.js";
import "./dialogs.js";
import "./differences.js";
import "./downloads.js";
import "./folders.js";
import "./fonts.js";
import "./keys.js";
import "./missing.js";
import "./needs.js";
import "./online.js";
import "./permissions.js";
import "./requests.js";
import "./scrollbars.js";
import "./selects.js";
import "./shapes.js";
import "./ticks.js";

installWebSocket();
keepPristineStorage();
start();
