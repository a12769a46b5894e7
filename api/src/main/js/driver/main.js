// The bundle for an engine that needs no additions.

import { start } from "./entry.js";

start();
