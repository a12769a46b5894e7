// The bundle that runs in each of WebView's workers, before the worker's own script.
import { patchRequests } from "./fetching.js";

patchRequests({ held: (work) => work, withholds: () => false, referrer: () => "" });
