export const byId = id => document.getElementById(id);

/** A new element. Strings among the children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves equal text alone, so that a selection survives and a screen reader does not repeat it. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Shows a notice, or hides it if there is no text. */
export function notice(id, text) {
  setText(byId(id), text ?? '');
  byId(id).hidden = !text;
}

/**
 * A row for each named item. Rows last as long as their names, so updates disturb neither focus nor a drag.
 * `create(name)` gives `{ root, show(item, items), dispose? }`.
 */
export class Rows {
  #rows = new Map();
  #parent;
  #create;

  constructor(parent, create) {
    this.#parent = parent;
    this.#create = create;
  }

  show(items) {
    const names = new Set(items.map(item => item.name));
    for (const [name, row] of this.#rows) {
      if (names.has(name)) continue;
      row.dispose?.();
      row.root.remove();
      this.#rows.delete(name);
    }
    this.#parent.closest('section').hidden = items.length === 0;
    items.forEach((item, place) => {
      if (!this.#rows.has(item.name)) this.#rows.set(item.name, this.#create(item.name));
      const row = this.#rows.get(item.name);
      const occupant = this.#parent.children[place] ?? null;
      if (occupant !== row.root) this.#parent.insertBefore(row.root, occupant);
      row.show(item, items);
    });
  }
}

const ECHO_MILLISECONDS = 600;

/**
 * Reports the user's changes to a control, and returns a test of whether mote's value may overwrite it:
 * not while it is held, nor while a status from before the change may still be on its way.
 */
export function watchControl(control, changed) {
  let held = false;
  let changedAt = -Infinity;
  if (control.type === 'range') {
    control.addEventListener('pointerdown', () => { held = true; });
    for (const end of ['pointerup', 'pointercancel', 'blur']) control.addEventListener(end, () => { held = false; });
  }
  control.addEventListener(control.type === 'range' ? 'input' : 'change', () => {
    changedAt = performance.now();
    changed();
  });
  return () => !held && performance.now() - changedAt > ECHO_MILLISECONDS;
}
