// Packs state as JSON, and unpacks it in place, so that a script's references into it stay good.
// What JSON cannot hold, such as NaN or a second reference to one object, is listed by its path.
'use strict';
({ Array, JSON, Map, Number, Object, Reflect, Set, String }, isLive) => {
  const isPlain = value => typeof value === 'object' && value !== null && !isLive(value) &&
    (Array.isArray(value) || [null, Object.prototype].includes(Object.getPrototypeOf(value)));
  const put = (object, key, value) => Array.isArray(object)
    ? Reflect.set(object, key, value)
    : Reflect.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
  const own = (object, key) => isPlain(object) ? Object.getOwnPropertyDescriptor(object, key)?.value : undefined;
  const at = (root, path) => path.reduce(own, root);

  function pack(state) {
    const others = [];
    const paths = new Map();
    const path = [];
    const note = (kind, detail) => {
      others.push({ path: [...path], kind, detail });
      return null;
    };
    function copy(value) {
      if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
      if (value === undefined) return note('undefined');
      if (Object.is(value, -0)) return note('number', '-0');
      if (typeof value === 'number') return Number.isFinite(value) ? value : note('number', String(value));
      if (!isPlain(value)) return note('foreign');
      if (paths.has(value)) return note('same', paths.get(value));
      paths.set(value, [...path]);
      const twin = Array.isArray(value) ? new Array(value.length) : Object.create(null);
      for (const key of Object.keys(value)) {
        path.push(key);
        twin[key] = copy(value[key]);
        path.pop();
      }
      return twin;
    }
    const text = JSON.stringify({ state: copy(state), others });
    return { text, foreign: others.filter(({ kind }) => kind === 'foreign').map(({ path }) => ['state', ...path].join('.')) };
  }

  function merge(present, saved, used) {
    if (!isPlain(saved)) return saved;
    const fits = isPlain(present) && Array.isArray(present) === Array.isArray(saved) &&
      Object.isExtensible(present) && !used.has(present);
    if (!fits) return saved;
    used.add(present);
    const members = Object.keys(saved).map(key => [key, merge(own(present, key), saved[key], used)]);
    // All keys go first, so that they come back in their old order.
    for (const key of Object.keys(present)) Reflect.deleteProperty(present, key);
    if (Array.isArray(saved)) present.length = saved.length;
    for (const [key, value] of members) put(present, key, value);
    return present;
  }

  function unpack(text) {
    const { state, others } = JSON.parse(text);
    const notes = others.map(({ path, kind, detail }) => ({ path: ['state', ...path], kind, detail }));
    return present => {
      const kept = notes.map(({ path }) => at({ state: present }, path));
      const root = { state: merge(present, state, new Set()) };
      notes.forEach(({ path, kind, detail }, i) => {
        const value = kind === 'number' ? Number(detail)
          : kind === 'same' ? at(root.state, detail)
            : kind === 'foreign' ? kept[i] : undefined;
        put(at(root, path.slice(0, -1)), path.at(-1), value);
      });
      return root.state;
    };
  }

  return { pack, unpack };
};
