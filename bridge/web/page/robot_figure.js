// Draws a robot and its board from above, from a PoseDrawing. A square is 10 units wide.

/** @import { Point, PoseDrawing, Spot } from "./types.js" */
import { fill, prefersStillness, svg } from "./dom.js";
import { isDark, placeOf, squares } from "./squares.js";

/**
 * @param {Point} spot In squares from a1.
 * @param {boolean} flipped
 * @returns {Point}
 */
export const toPicture = ({ x, y }, flipped) =>
  flipped ? { x: 75 - 10 * x, y: 5 + 10 * y } : { x: 5 + 10 * x, y: 75 - 10 * y };

/**
 * @param {string} place A square, or a name among the drawing's places.
 * @param {PoseDrawing | null} drawing
 * @param {boolean} flipped
 */
export function pointOf(place, drawing, flipped) {
  if (!squares.includes(place))
    return drawing?.places[place] && toPicture(drawing.places[place], flipped);
  const { x, y } = placeOf(place, flipped);
  return { x: 10 * x + 5, y: 10 * y + 5 };
}

/**
 * @param {Point} centre
 * @param {number} width
 */
export const box = ({ x, y }, width) => ({
  x: x - width / 2,
  y: y - width / 2,
  width,
  height: width,
});

/**
 * The squares, slots and bins, with nothing on them.
 * @param {PoseDrawing | null} drawing
 * @param {boolean} flipped
 */
export function drawPlaces(drawing, flipped) {
  return [...squares, ...Object.keys(drawing?.places ?? {})].flatMap((place) => {
    const point = pointOf(place, drawing, flipped);
    if (!point || place === "rest") return [];
    if (place.endsWith("bin"))
      return [svg("rect", { class: "bin", rx: 2, ...box(point, 13) }), svg("text", point, "bin")];
    if (place.includes("slot")) return [svg("rect", { class: "slot", rx: 2, ...box(point, 9) })];
    return [svg("rect", { class: isDark(place) ? "dark" : "light", ...box(point, 10) })];
  });
}

/** The robot in its reported pose. It glides smoothly from one pose to the next. */
export class RobotFigure {
  #link = svg("path", { class: "link" });
  #joints = svg("g");
  #ring = svg("circle", { class: "claw" });
  /** Holds the picture of the piece in the gripper. */
  load = svg("g");
  #gripper = svg("g", {}, this.#ring, this.load);
  #node = svg("g", { class: "robot" }, this.#link, this.#joints, this.#gripper);

  #picture;
  #landmarks;
  /** @type {Spot[]} In the picture, with z as a share of the carrying height. */
  #shown = [];
  #bounds = { left: 0, top: 0, right: 0, bottom: 0 };
  #scene = "";
  #frame = 0;

  /**
   * @param {SVGSVGElement} picture Its view box grows to include every place that the robot reaches.
   * @param {SVGElement} surface What is drawn under the robot.
   * @param {Point[]} landmarks Other points that must stay in view.
   */
  constructor(picture, surface, landmarks = []) {
    this.#landmarks = landmarks;
    this.#picture = fill(picture, {}, [surface, this.#node]);
  }

  /**
   * @param {PoseDrawing | null} drawing
   * @param {boolean} flipped
   */
  show(drawing, flipped) {
    const wanted = (drawing?.skeleton ?? []).map((spot) => ({
      ...toPicture(spot, flipped),
      z: spot.z / (drawing?.lift ?? 1),
    }));
    const scene = JSON.stringify([drawing?.places, flipped]);
    if (scene !== this.#scene) {
      this.#scene = scene;
      this.#shown = wanted;
      this.#bounds = { left: 0, top: 0, right: 80, bottom: 80 };
    }
    const places = Object.values(drawing?.places ?? {}).map((spot) => toPicture(spot, flipped));
    this.#frameAround([...this.#landmarks, ...places, ...wanted]);
    fill(this.#node, {
      visibility: drawing ? "visible" : "hidden",
      "data-figure": drawing?.figure ?? "",
      "data-closed": drawing?.closed ?? false,
    });
    cancelAnimationFrame(this.#frame);
    if (drawing) this.#glide(wanted, performance.now());
  }

  /** @param {Point[]} points */
  #frameAround(points) {
    const bounds = this.#bounds;
    for (const { x, y } of points) {
      bounds.left = Math.min(bounds.left, x - 6);
      bounds.right = Math.max(bounds.right, x + 6);
      bounds.top = Math.min(bounds.top, y - 6);
      bounds.bottom = Math.max(bounds.bottom, y + 6);
    }
    const { left, top, right, bottom } = bounds;
    fill(this.#picture, {
      viewBox: `${left - 3} ${top - 3} ${right - left + 6} ${bottom - top + 6}`,
    });
  }

  /**
   * @param {Spot[]} wanted
   * @param {number} then
   */
  #glide(wanted, then) {
    this.#frame = requestAnimationFrame((now) => {
      const arrived =
        prefersStillness() ||
        wanted.every(
          ({ x, y }, index) => Math.hypot(x - this.#shown[index].x, y - this.#shown[index].y) < 0.2,
        );
      const share = arrived ? 1 : 1 - Math.exp(Math.min(0, then - now) / 90);
      this.#shown = this.#shown.map(({ x, y, z }, index) => ({
        x: x + share * (wanted[index].x - x),
        y: y + share * (wanted[index].y - y),
        z: z + share * (wanted[index].z - z),
      }));
      this.#draw();
      if (!arrived) this.#glide(wanted, now);
    });
  }

  #draw() {
    const joints = this.#shown.slice(0, -1);
    const { x, y, z } = this.#shown[joints.length];
    const { top, bottom } = this.#bounds;
    const beam = [top, bottom].map((end) => ({ x, y: end }));
    const line = this.#node.dataset.figure === "beam" ? beam : this.#shown;
    fill(this.#link, { d: `M${line.map((point) => `${point.x},${point.y}`).join("L")}` });
    this.#joints.replaceChildren(
      ...joints.map((joint, index) =>
        svg("circle", { class: "joint", cx: joint.x, cy: joint.y, r: index === 0 ? 5 : 2.6 }),
      ),
    );
    // The gripper is drawn larger as it rises.
    fill(this.#ring, { r: 4.5 + 2 * Math.min(Math.max(z, 0), 1.2) });
    fill(this.#gripper, { transform: `translate(${x} ${y})` });
  }
}
