// The tick boxes and radio buttons that the page leaves to the engine to draw, as selectors.

import { operations } from "../driver/bridge.js";
import { styleOf } from "../driver/native.js";
import { selectorOf } from "../driver/durable.js";
import { selectDeep } from "../driver/tree.js";

operations.nativeTicks = () =>
  selectDeep("input[type=checkbox], input[type=radio]", document)
    .filter((tick) => styleOf(tick).appearance !== "none" && tick.getRootNode() === document)
    .slice(0, 300)
    .map(selectorOf);
