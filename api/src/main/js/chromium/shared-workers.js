// Gives a tab shared workers of its own, so that its rules reach them and no other tab's.

import { operations } from "../driver/bridge.js";

operations.renameSharedWorkers = (/** @type {{suffix: string}} */ { suffix }) => {
  window.SharedWorker = new Proxy(SharedWorker, {
    construct(target, [url, given], made) {
      const options = typeof given === "object" ? given : { name: given };
      return Reflect.construct(target, [url, { ...options, name: `${options?.name ?? ""}${suffix}` }], made);
    },
  });
};
