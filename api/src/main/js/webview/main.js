// The bundle for WebView: the driver, and polyfills for what that engine lacks.

// First, so that the driver's wrappers are given the page's own callbacks.
import { announce } from "./running.js";
import { start } from "../driver/entry.js";
import { keepPristineStorage } from "../driver/storage.js";
import { mutationHooks } from "../driver/watch.js";
import { installWebSocket } from "../driver/websocket.js";
import "./dates.js";
import "./dialogs.js";
import "./differences.js";
import "./downloads.js";
import "./folders.js";
import "./fonts.js";
import "./keys.js";
import "./missing.js";
import "./modules.js";
import "./needs.js";
import "./online.js";
import "./permissions.js";
import "./requests.js";
import "./scrollbars.js";
import "./selects.js";
import "./shapes.js";
import "./ticks.js";
import "./workers.js";

// The parser delivers its mutations before it runs a script.
mutationHooks.push(announce);
installWebSocket();
keepPristineStorage();
start();
