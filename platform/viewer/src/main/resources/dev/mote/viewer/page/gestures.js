import { byId } from './dom.js';

const CLICK_PIXELS = 4;
const PICK_PIXELS = 10;
const STIR_PIXELS = 44;

const toolButton = selector => byId('tools').querySelector(selector);

/** The pointer on the scene: a click picks, a drag stirs, pans or orbits, and the wheel zooms. */
export class Gestures {
  #camera;
  #send;
  #largestRadius;
  #dimensions = 2;
  #drag = null;

  constructor(canvas, camera, send, largestRadius) {
    this.#camera = camera;
    this.#send = send;
    this.#largestRadius = largestRadius;
    canvas.onpointerdown = event => {
      if (!camera.ready || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      const tool = event.shiftKey || event.button !== 0 ? 'pan' : toolButton(':checked').value;
      this.#drag = { tool, x: event.offsetX, y: event.offsetY, moved: false };
    };
    canvas.onpointermove = event => {
      if (this.#drag && event.isPrimary) this.#dragTo(event.offsetX, event.offsetY);
    };
    canvas.onpointerup = event => {
      if (this.#drag && !this.#drag.moved && event.button === 0) this.pick(event.offsetX, event.offsetY);
      this.#drag = null;
    };
    canvas.onpointercancel = () => { this.#drag = null; };
    canvas.oncontextmenu = event => event.preventDefault();
    canvas.addEventListener('wheel', event => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      if (camera.ready) camera.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
    }, { passive: false });
  }

  offerTools(dimensions) {
    if (dimensions === this.#dimensions) return;
    this.#dimensions = dimensions;
    byId('orbit-tool').hidden = dimensions === 2;
    toolButton(dimensions === 2 ? '[value=stir]' : '[value=orbit]').checked = true;
  }

  pick(x, y) {
    const radius = Math.max(PICK_PIXELS / this.#camera.scale, this.#largestRadius());
    this.#send({ type: 'pick', ...this.#camera.lineOfSight(x, y), radius });
  }

  stir(x, y, dx, dy) {
    const camera = this.#camera;
    const by = camera.displacement(dx, dy).slice(0, camera.dimensions);
    this.#send({ type: 'stir', ...camera.lineOfSight(x, y), radius: STIR_PIXELS / camera.scale, by });
  }

  #dragTo(x, y) {
    const drag = this.#drag;
    const [dx, dy] = [x - drag.x, y - drag.y];
    if (!drag.moved && Math.hypot(dx, dy) < CLICK_PIXELS) return;
    if (drag.tool === 'stir') this.stir(drag.x, drag.y, dx, dy);
    else if (drag.tool === 'orbit') this.#camera.orbit(dx, dy);
    else this.#camera.pan(dx, dy);
    Object.assign(drag, { x, y, moved: true });
  }
}
