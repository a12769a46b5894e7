// Text in its background's colour, and controls that are wholly cut off.
import {
  clippersOf,
  common,
  heightOf,
  isClear,
  isEmpty,
  scrollsByScript,
  widthOf,
  windowOf,
} from "./scene.js";

const { briefly, CONTROLS, holds, isDisabled, nearest, parentOf, roleOf, styleOf } = DRIVER;

/** @type {CanvasRenderingContext2D | null} */
let canvas = null;

/** A colour in any notation as red, green, blue and alpha, up to 255. @param {string} colour */
function channelsOf(colour) {
  canvas ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data];
}

/** @param {HTMLElement} element */
const hasPaintedPseudo = (element) =>
  ["::before", "::after"]
    .map((pseudo) => styleOf(element, pseudo))
    .some((style) => style.content !== "none" && /absolute|fixed/.test(style.position));

/** The one colour behind an element's text, and what paints it; nothing where that is not certain. @param {HTMLElement} element */
function backgroundOf(element) {
  for (let at = /** @type {HTMLElement | null} */ (element); at; at = parentOf(at)) {
    const style = styleOf(at);
    if (
      style.backgroundImage !== "none" ||
      style.mixBlendMode !== "normal" ||
      style.boxShadow.includes("inset") ||
      at.getAnimations().length ||
      hasPaintedPseudo(at)
    )
      return undefined;
    if (!isClear(style.backgroundColor)) return { colour: style.backgroundColor, painter: at };
  }
  return /dark/.test(styleOf(document.documentElement).colorScheme) || window !== window.top
    ? undefined
    : { colour: "white", painter: document.documentElement };
}

/** @param {import("./scene.js").Scene} scene @returns {import("./layout.js").Search} */
export function* invisible({ elements, lines }) {
  /** @type {Map<string, number[]>} */
  const known = new Map();
  const channels = (/** @type {string} */ colour) =>
    known.get(colour) ?? known.set(colour, channelsOf(colour)).get(colour) ?? [];
  const done = new Set();
  for (const line of lines) {
    yield;
    const { element, seen, text } = line;
    if (
      done.has(element) ||
      isEmpty(seen) ||
      seen.right + window.scrollX < 0 ||
      !/[\p{L}\p{N}]{2}/u.test(text)
    )
      continue;
    done.add(element);
    const style = styleOf(element);
    const behind = backgroundOf(element);
    if (!behind || style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth)) continue;
    // A label may hang outside the box that has the colour, as a slider's value does.
    if (
      !behind.painter.matches("html, body") &&
      isEmpty(common(behind.painter.getBoundingClientRect(), seen))
    )
      continue;
    const [ink, paper] = [channels(style.webkitTextFillColor || style.color), channels(behind.colour)];
    if (ink[3] < 250 || paper[3] < 250 || ink.slice(0, 3).some((value, i) => Math.abs(value - paper[i]) > 6))
      continue;
    if (
      isDisabled(element) ||
      nearest(
        element,
        (each) =>
          /spoiler|skeleton|placeholder|loading/i.test(each.getAttribute("class") ?? "") ||
          each.matches("[aria-hidden=true], [aria-busy=true]"),
      )
    )
      continue;
    // Something else may be drawn between the text and that background, such as a picture or a moving tab's pill.
    const between = elements.some(
      (other) =>
        !holds(other, element) &&
        holds(behind.painter, other) &&
        !isEmpty(common(other.getBoundingClientRect(), seen)) &&
        (other.matches("img, svg, canvas, video, iframe") ||
          !isClear(styleOf(other).backgroundColor) ||
          styleOf(other).backgroundImage !== "none" ||
          hasPaintedPseudo(other)),
    );
    if (!between)
      yield {
        element,
        lines: [line],
        text: "has text in the colour of its background",
        suspects: [
          [element, "color"],
          [behind.painter, "background-color"],
        ],
      };
  }
}

/** @param {import("./scene.js").Scene} scene @returns {import("./layout.js").Search} */
export function* cutOff({ elements }) {
  for (const element of elements) {
    yield;
    if (!CONTROLS.has(roleOf(element)) || element.tabIndex < 0 || element.localName === "option") continue;
    const box = element.getBoundingClientRect();
    const clippers = widthOf(box) < 12 || heightOf(box) < 12 ? [] : clippersOf(element);
    const clipper = clippers.find((each) => isEmpty(common(box, windowOf(each))));
    if (!clipper || clipper.scrollLeft || clipper.scrollTop || scrollsByScript(element)) continue;
    const [style, frame] = [styleOf(clipper), clipper.getBoundingClientRect()];
    const sideways = box.left >= frame.right - 2;
    if (!sideways && box.top < frame.bottom - 2) continue;
    // A scroller, a slide, a drawer and a "show more" all hold things out of view on purpose.
    const meant = nearest(
      element,
      (each) =>
        each === parentOf(clipper) ||
        each.matches("[inert], [aria-hidden=true], [aria-expanded=false], [data-state=closed]") ||
        /auto|scroll/.test(styleOf(each).overflow) ||
        /slide|carousel|swiper|collaps|drawer|tab/i.test(each.getAttribute("class") ?? "") ||
        (each !== clipper &&
          (styleOf(each).transform !== "none" ||
            styleOf(each).translate !== "none" ||
            /absolute|fixed/.test(styleOf(each).position) ||
            (sideways &&
              each !== element &&
              each.offsetWidth >= clipper.clientWidth &&
              each.getBoundingClientRect().left >= frame.right - 2))) ||
        /height|width|all/.test(
          parseFloat(styleOf(each).transitionDuration) && each !== element
            ? styleOf(each).transitionProperty
            : "",
        ),
    );
    if (
      meant !== parentOf(clipper) ||
      widthOf(frame) < 24 ||
      heightOf(frame) < 16 ||
      style.textOverflow !== "clip" ||
      !/^(none)?$/.test(style.webkitLineClamp) ||
      (!sideways && style.maxHeight !== "none") ||
      parentOf(clipper)?.querySelector("[aria-expanded=false]")
    )
      continue;
    yield {
      element,
      text: `is wholly cut off by ${briefly(clipper)}`,
      suspects: [
        [clipper, sideways ? "max-width width" : "height"],
        [clipper, "overflow-x overflow-y"],
      ],
    };
  }
}
