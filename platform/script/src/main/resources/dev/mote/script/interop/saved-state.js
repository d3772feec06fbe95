// Packs state as JSON, and unpacks it in place, so that a script's references into it stay good.
// What JSON cannot hold, such as NaN or a second reference to one object, is listed by its path.
// The bytes of typed arrays travel beside the JSON, as a list of buffers.
'use strict';
({ Array, ArrayBuffer, JSON, Map, Number, Object, Reflect, Set, String, Symbol, Uint8Array }, isLive) => {
  const isPlain = value => typeof value === 'object' && value !== null && !isLive(value) &&
    (Array.isArray(value) || [null, Object.prototype].includes(Object.getPrototypeOf(value)));
  const put = (object, key, value) => Array.isArray(object)
    ? Reflect.set(object, key, value)
    : Reflect.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
  const own = (object, key) => isPlain(object) ? Object.getOwnPropertyDescriptor(object, key)?.value : undefined;
  const at = (root, path) => path.reduce(own, root);
  const bufferOf = value => ArrayBuffer.isView(value) ? value.buffer : value;
  const isBinary = value => typeof value === 'object' && !isLive(value) &&
    bufferOf(value) instanceof ArrayBuffer && !bufferOf(value).resizable && !bufferOf(value).detached;
  const layoutOf = value =>
    ({ type: value[Symbol.toStringTag], offset: value.byteOffset ?? 0, length: value.length ?? value.byteLength });

  function pack(state) {
    const buffers = new Map();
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
      if (!isPlain(value) && !isBinary(value)) return note('foreign');
      if (paths.has(value)) return note('same', paths.get(value));
      paths.set(value, [...path]);
      if (isBinary(value)) {
        const buffer = bufferOf(value);
        if (!buffers.has(buffer)) buffers.set(buffer, buffers.size);
        return note('binary', { ...layoutOf(value), buffer: buffers.get(buffer) });
      }
      const twin = Array.isArray(value) ? new Array(value.length) : Object.create(null);
      for (const key of Object.keys(value)) {
        path.push(key);
        twin[key] = copy(value[key]);
        path.pop();
      }
      return twin;
    }
    const text = JSON.stringify({ state: copy(state), others });
    const foreign = others.filter(({ kind }) => kind === 'foreign').map(({ path }) => ['state', ...path].join('.'));
    return { text, foreign, buffers: [...buffers.keys()] };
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

  function viewOf(buffer, { type, offset, length }) {
    const view = type === 'ArrayBuffer' ? buffer : new globalThis[type](buffer, offset, length);
    if (!isBinary(buffer) || !isBinary(view)) throw new TypeError(type);
    return view;
  }

  function isAlike(value, saved) {
    if (!isBinary(value)) return false;
    const { type, offset, length } = layoutOf(value);
    return type === saved.type && offset === saved.offset && length === saved.length;
  }

  // Gives the buffer for each saved one: the script's own, refilled, where it has one that fits.
  function refill(saved, notes, kept) {
    const buffers = [...saved];
    const taken = new Set();
    notes.forEach(({ kind, detail }, i) => {
      if (kind !== 'binary' || !isAlike(kept[i], detail)) return;
      const own = bufferOf(kept[i]);
      const bytes = saved[detail.buffer];
      if (buffers[detail.buffer] === bytes && !taken.has(own) && own.byteLength === bytes.byteLength) {
        new Uint8Array(own).set(new Uint8Array(bytes));
        buffers[detail.buffer] = own;
        taken.add(own);
      }
    });
    return buffers;
  }

  function unpack(text, ...saved) {
    const { state, others } = JSON.parse(text);
    const notes = others.map(({ path, kind, detail }) => ({ path: ['state', ...path], kind, detail }));
    // A damaged entry must be found before anything changes.
    for (const { kind, detail } of notes) if (kind === 'binary') viewOf(saved[detail.buffer], detail);
    return present => {
      const kept = notes.map(({ path }) => at({ state: present }, path));
      const buffers = refill(saved, notes, kept);
      const root = { state: merge(present, state, new Set()) };
      const reused = new Set();
      function binary(own, detail) {
        const buffer = buffers[detail.buffer];
        if (!isAlike(own, detail) || bufferOf(own) !== buffer || reused.has(own)) return viewOf(buffer, detail);
        reused.add(own);
        return own;
      }
      notes.forEach(({ path, kind, detail }, i) => {
        const value = kind === 'number' ? Number(detail)
          : kind === 'same' ? at(root.state, detail)
            : kind === 'binary' ? binary(kept[i], detail)
              : kind === 'foreign' ? kept[i] : undefined;
        put(at(root, path.slice(0, -1)), path.at(-1), value);
      });
      return root.state;
    };
  }

  return { pack, unpack, allocate: bytes => new ArrayBuffer(bytes) };
};
