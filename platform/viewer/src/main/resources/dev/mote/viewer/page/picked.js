import { Rows, byId, element, setText } from './dom.js';
import { significant } from './format.js';

/** The chosen particle: a card of its fields, and a ring around it in the scene. */
export class Picked {
  #position = null;
  #fields = new Rows(byId('picked-fields'), name => {
    const value = element('dd');
    return {
      root: element('div', {}, element('dt', {}, name), value),
      show: field => setText(value, significant(field.value, 6)),
    };
  });

  constructor(send) {
    byId('unpick').onclick = () => send({ type: 'unpick' });
  }

  show(particle) {
    this.#position = particle?.position ?? null;
    setText(byId('picked-name'), particle ? `Particle ${particle.id}` : '');
    this.#fields.show(Object.entries(particle?.fields ?? {}).map(([name, value]) => ({ name, value })));
  }

  placeRing(camera) {
    const ring = byId('ring');
    ring.hidden = !this.#position || !camera.ready;
    if (ring.hidden) return;
    const [left, top] = camera.toScreen(this.#position).map(pixels => `${pixels}px`);
    Object.assign(ring.style, { left, top });
  }
}
