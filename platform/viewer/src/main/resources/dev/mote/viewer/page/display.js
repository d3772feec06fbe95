import { byId, element, watchControl } from './dom.js';

/** What to draw. The colour is mote's to choose, as it sends the values; cells and radii are the page's own. */
export class Display {
  #color = byId('color');
  #colorIsFree;
  #choices = '';
  #scripted = {};

  constructor(send, changed) {
    this.#colorIsFree = watchControl(this.#color, () => send({ type: 'color', value: this.#color.value }));
    byId('cells').onchange = byId('radii').onchange = changed;
  }

  get cells() {
    return byId('cells').checked;
  }

  get radii() {
    return byId('radii').checked;
  }

  /** A grid is drawn in place of the cells, so their switch then has nothing to do. */
  offerCells(offered) {
    byId('cells').disabled = !offered;
  }

  /** Takes over whatever the script has changed, and leaves the user's other choices alone. */
  adopt(view, fields) {
    for (const name of ['cells', 'radii']) {
      if (view[name] !== this.#scripted[name] && view[name] !== this[name]) {
        byId(name).checked = view[name];
        byId(name).onchange();
      }
    }
    const choices = [...new Set(['', 'speed', ...fields, view.color])];
    const stale = choices.join() !== this.#choices;
    if (stale) this.#color.replaceChildren(...choices.map(value => element('option', { value }, value || 'plain')));
    if (stale || (this.#colorIsFree() && this.#color.value !== view.color)) this.#color.value = view.color;
    this.#choices = choices.join();
    this.#scripted = view;
  }
}
