const DEGREE = Math.PI / 180;
const FILL = 0.95;
const [LEAST_ZOOM, MOST_ZOOM] = [0.05, 1e4];

const dot = (a, b) => a.reduce((sum, component, axis) => sum + component * b[axis], 0);
const along = (point, direction, distance) => point.map((component, axis) => component + direction[axis] * distance);
const inSpace = ([x = 0, y = 0, z = 0]) => [x, y, z];

function basis(dimensions, { azimuth, elevation }) {
  const [a, e] = dimensions === 3 ? [azimuth * DEGREE, elevation * DEGREE] : [0, 90 * DEGREE];
  const { sin, cos } = Math;
  return {
    right: [cos(a), sin(a), 0],
    up: [-sin(a) * sin(e), cos(a) * sin(e), cos(e)],
    toward: [sin(a) * cos(e), -cos(a) * cos(e), sin(e)],
  };
}

/**
 * An orthographic camera; in 2D it looks straight down. Points are in units of the box's longest side, from its
 * origin, and screen places are CSS pixels from the top left.
 */
export class Camera {
  width = 1;
  height = 1;
  #home = { zoom: 1, center: [], azimuth: 30, elevation: 25 };
  #box = null;
  #pose = null;
  #changed;

  constructor(changed) {
    this.#changed = changed;
  }

  get ready() {
    return this.#box !== null;
  }

  get dimensions() {
    return this.#box.dimensions;
  }

  get center() {
    return this.#pose.center;
  }

  get basis() {
    return basis(this.dimensions, this.#pose);
  }

  /** Pixels a unit. The box is fitted at the script's angles, so that orbiting does not zoom. */
  get scale() {
    const { right, up } = basis(this.dimensions, this.#home);
    const extent = direction => dot(direction.map(Math.abs), this.#box.framedSides);
    return this.#pose.zoom * FILL * Math.min(this.width / extent(right), this.height / extent(up));
  }

  /** Follows the script's view when that changes. */
  adopt({ zoom, center, azimuth, elevation }) {
    const home = { zoom, center, azimuth, elevation };
    if (JSON.stringify(home) === JSON.stringify(this.#home)) return;
    this.#home = home;
    this.reset();
  }

  /** Starts afresh in another scene. While a box changes by degrees, the camera keeps the pose that the user gave it. */
  enclose({ dimensions, origin, unit, scene, framedMiddle, framedSides }) {
    const before = this.#box;
    const offset = scene === before?.scene && along(this.center, this.#homeCenter(), -1);
    this.#box = { dimensions, origin, unit, scene, framedMiddle, framedSides };
    if (offset) this.#pose.center = along(this.#homeCenter(), offset, before.unit / unit);
    else this.reset();
  }

  reset() {
    if (!this.ready) return;
    this.#pose = { ...this.#home, center: this.#homeCenter() };
    this.#changed();
  }

  #homeCenter() {
    const { framedMiddle, origin, unit } = this.#box;
    const center = this.#home.center.slice(0, this.dimensions);
    return framedMiddle.map((middle, axis) => (axis < center.length ? (center[axis] - origin[axis]) / unit : middle));
  }

  pan(dx, dy) {
    this.#pose.center = along(this.center, this.displacement(dx, dy), -1);
    this.#changed();
  }

  orbit(dx, dy) {
    const degreesAPixel = 0.35;
    this.#pose.azimuth -= dx * degreesAPixel;
    this.#pose.elevation = Math.min(90, Math.max(-90, this.#pose.elevation + dy * degreesAPixel));
    this.#changed();
  }

  /** Zooms, keeping what is at (x, y) there. */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.pan(-dx, -dy);
    this.#pose.zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, this.#pose.zoom * factor));
    this.pan(dx, dy);
  }

  /** The movement in the scene that looks like this one on the screen. */
  displacement(dx, dy) {
    const { basis: { right, up }, scale } = this;
    return right.map((component, axis) => (component * dx - up[axis] * dy) / scale);
  }

  /** How long a length in the script's own units looks. */
  pixelsOf(length) {
    return this.scale * length / this.#box.unit;
  }

  toScreen(point) {
    const { basis: { right, up }, scale } = this;
    const offset = along(inSpace(point), this.center, -1);
    return [this.width / 2 + dot(offset, right) * scale, this.height / 2 - dot(offset, up) * scale];
  }

  /** What lies under a pixel: a point in 2D, and in 3D a ray that starts in front of the box. */
  lineOfSight(x, y) {
    const point = along(this.center, this.displacement(x - this.width / 2, y - this.height / 2), 1);
    if (this.dimensions === 2) return { from: point.slice(0, 2) };
    const { toward } = this.basis;
    const front = dot(toward, this.#box.framedMiddle) + dot(toward.map(Math.abs), this.#box.framedSides) / 2;
    return { from: along(point, toward, front - dot(point, toward) + 0.01), direction: toward.map(component => -component) };
  }
}
