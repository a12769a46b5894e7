// Which of a document's frames Chromium draws.

import { operations } from "../driver/bridge.js";
import { frameElements } from "../driver/geometry.js";
import { isInView } from "../driver/tree.js";

operations.framesInView = () =>
  [...frameElements].flatMap(([id, held]) => {
    const element = held.deref();
    const box = element?.getBoundingClientRect();
    return box?.width && box.height && isInView(box) && element?.checkVisibility({ visibilityProperty: true })
      ? [id]
      : [];
  });
