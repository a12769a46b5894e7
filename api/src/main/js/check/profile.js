// What only the page can tell of a profiled step.
import { rendersSince, snapshot } from "./react.js";

const { briefly, isElement, operations } = DRIVER;

let before = new Map();

operations.beginProfile = () => {
  before = snapshot();
};

/** The entries of a kind so far, or nothing where the engine has none. @param {string} type @returns {any[] | undefined} */
function entriesOf(type) {
  if (!PerformanceObserver.supportedEntryTypes.includes(type)) return undefined;
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type, buffered: true });
  const entries = observer.takeRecords();
  observer.disconnect();
  return entries;
}

operations.endProfile = () => {
  const renders = rendersSince(before);
  before = new Map();
  const paint = entriesOf("largest-contentful-paint")?.at(-1);
  const shifts = entriesOf("layout-shift")?.filter((shift) => !shift.hadRecentInput);
  const moved = shifts?.toSorted((a, b) => b.value - a.value)[0]?.sources[0]?.node;
  return {
    renders,
    lcp: paint?.startTime,
    lcpElement: paint?.element ? briefly(paint.element) : "",
    cls: shifts?.reduce((sum, shift) => sum + shift.value, 0),
    shifted: moved && isElement(moved) ? briefly(moved) : "",
  };
};
