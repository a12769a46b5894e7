// What a logpoint's condition calls in the page.
import { emit, operations } from "./bridge.js";
import { now, withBuiltIns } from "./native.js";
import { plain } from "./serialize.js";

const [MOST_LISTED, MOST_HITS] = [10, 1000];

/** @type {Map<number, number>} */
const hits = new Map();

/** @param {number} id @param {() => unknown} read @param {boolean} outer whether the line has a function in which the names may exist */
export function watch(id, read, outer) {
  const count = (hits.get(id) ?? 0) + 1;
  if (count === MOST_HITS + 1) emit("flooded", { id });
  if (count <= MOST_LISTED) {
    const watched = {
      id,
      threw: false,
      value: /** @type {unknown} */ (null),
      time: performance.timeOrigin + now(),
    };
    try {
      const value = read();
      watched.value =
        value === undefined ? "undefined" : withBuiltIns(() => plain(value, { left: 60, refs: false }));
    } catch (error) {
      if (outer && error instanceof ReferenceError) return;
      [watched.threw, watched.value] = [true, String(error)];
    }
    withBuiltIns(() => emit("watched", watched));
  }
  hits.set(id, count);
}

/** How often each line was reached since this was last asked. */
operations.takeHits = () => {
  const counts = [...hits].map(([id, count]) => ({ id, hits: count }));
  hits.clear();
  return { counts };
};
