// Path segments that WebView leaves undrawn, and SVG sizes that it refuses.

import { emit } from "../driver/bridge.js";
import { apply, wrap } from "../driver/native.js";
import { matchesIn, treeHooks } from "./sheets.js";

const TURN = 2 * Math.PI;

/** The signed angle that an arc covers. @param {number} from @param {number} to @param {boolean} anticlockwise */
export function sweepOf(from, to, anticlockwise) {
  const forward = anticlockwise ? from - to : to - from;
  const angle = forward >= TURN ? TURN : forward >= 0 ? forward : TURN - (-forward % TURN);
  return anticlockwise ? -angle : angle;
}

/** Adds an elliptical arc as cubic curves of at most a quarter turn. @param {CanvasPath} path @param {any[]} args */
export function addEllipse(path, [x, y, radiusX, radiusY, rotation, from, to, anticlockwise]) {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  /** The point at an angle, moved along its tangent. @param {number} angle @param {number} along @returns {[number, number]} */
  const at = (angle, along) => {
    const u = radiusX * (Math.cos(angle) - along * Math.sin(angle));
    const v = radiusY * (Math.sin(angle) + along * Math.cos(angle));
    return [x + u * cos - v * sin, y + u * sin + v * cos];
  };
  const sweep = sweepOf(from, to, !!anticlockwise);
  const parts = Math.ceil(Math.abs(sweep) / (TURN / 4));
  const step = sweep / parts;
  const handle = (4 / 3) * Math.tan(step / 4);
  path.lineTo(...at(from, 0));
  for (let i = 0; i < parts; i++)
    path.bezierCurveTo(
      ...at(from + i * step, handle),
      ...at(from + (i + 1) * step, -handle),
      ...at(from + (i + 1) * step, 0),
    );
}

// WebKit's Java port implements neither PathEllipse nor PathClosedArc, which a lone arc becomes when it is closed.
for (const { prototype } of [CanvasRenderingContext2D, Path2D]) {
  wrap(prototype, "ellipse", (original, self, args) =>
    args.length < 7 || args[2] < 0 || args[3] < 0
      ? apply(original, self, args)
      : addEllipse(self, args.map(Number)),
  );
  wrap(prototype, "arc", (original, self, args) => {
    const [x, y, radius, ...angles] = args.map(Number);
    return args.length < 5 || radius < 0
      ? apply(original, self, args)
      : addEllipse(self, [x, y, radius, radius, 0, ...angles]);
  });
}
wrap(Path2D.prototype, "addPath", (original, self, args) => {
  emit("needs", { feature: "Path2D.addPath" });
  return apply(original, self, args);
});

treeHooks.push((root) => {
  for (const svg of /** @type {SVGElement[]} */ (matchesIn(root, "svg[width$=rem], svg[height$=rem]"))) {
    for (const side of /** @type {const} */ (["width", "height"])) {
      const length = svg.getAttribute(side) ?? "";
      if (length.endsWith("rem"))
        svg.setAttribute(
          side,
          String(parseFloat(length) * parseFloat(getComputedStyle(document.documentElement).fontSize)),
        );
    }
  }
});
