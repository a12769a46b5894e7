// Gets worker.js into each worker. WorkerScripts.java adds it as the script loads, but never sees a blob.
import { ownOrigin } from "../driver/native.js";
import { blobsByAddress } from "./downloads.js";
import { ask } from "./requests.js";

const { createObjectURL } = URL;

/** @param {string} address */
function prepared(address) {
  const script = blobsByAddress.get(address);
  if (!script) {
    ask(document, `workerAddress ${address}`);
    return address;
  }
  return createObjectURL(
    new Blob([ask(document, "workerStart"), script, ask(document, "workerEnd")], { type: script.type }),
  );
}

window.Worker = new Proxy(Worker, {
  construct(target, args, newTarget) {
    const url = args.length > 0 && ownOrigin !== "null" ? URL.parse(args[0], document.baseURI) : null;
    return Reflect.construct(target, url ? [prepared(url.href), args[1]] : args, newTarget);
  },
});
