// The bundle for Chromium.

import { start } from "../driver/entry.js";
import "./answers.js";
import "./clipboard.js";
import "./editing.js";
import "./floods.js";
import "./frames.js";
import "./leaving.js";
import "./pickers.js";
import "./pointer.js";
import "./resting.js";
import "./shared-workers.js";
import "./sockets.js";
import "./uploads.js";

start();
