// Gives { inspect, line }: values as text, laid out as Node's console lays them out.
// It uses no regular expression, since the first one takes long to load.
'use strict';
({ Array, ArrayBuffer, Date, Error, JSON, Map, Math, Number, Object, Promise, RegExp, Set, String, Symbol }, plain) => {
  const DEPTH = 2;
  const WIDTH = 80;
  const MOST_ITEMS = 100;
  const MOST_OBJECTS = 10;
  const COLOURS = { number: 33, bigint: 33, boolean: 33, string: 32, symbol: 32, undefined: 90, function: 36 };
  const ESCAPE = '\x1b';
  let style = {};

  const paint = (text, type) => (style.colour && COLOURS[type] ? `${ESCAPE}[${COLOURS[type]}m${text}${ESCAPE}[39m` : text);
  // Each colour code is five characters that take no room.
  const width = text => (style.colour ? text.length - 5 * (text.split(ESCAPE).length - 1) : text.length);

  function quote(text) {
    const escaped = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"');
    if (!text.includes("'")) return `'${escaped}'`;
    return text.includes('"') ? `'${escaped.replaceAll("'", "\\'")}'` : `"${escaped}"`;
  }

  function label(key) {
    const letter = c => c === '_' || c === '$' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    const bare = letter(key[0]) && [...key].every(c => letter(c) || (c >= '0' && c <= '9'));
    return bare ? key : quote(key);
  }

  function primitive(value) {
    if (typeof value === 'string') return quote(value);
    if (typeof value === 'bigint') return `${value}n`;
    return Object.is(value, -0) ? '-0' : String(value);
  }

  function rows(parts, room) {
    const widest = Math.max(...parts.map(width));
    const columns = Math.max(1, Math.min(16, Math.floor(room / (widest + 2))));
    const lines = [];
    for (let i = 0; i < parts.length; i += columns) {
      lines.push(parts.slice(i, i + columns).map(part => ' '.repeat(widest - width(part)) + part).join(', '));
    }
    return lines;
  }

  function enclose({ prefix, brackets: [open, close], parts, hidden = 0 }, depth) {
    const more = hidden > 0 ? [`... ${hidden} more item${hidden > 1 ? 's' : ''}`] : [];
    if (parts.length === 0) return prefix + open + close;
    const room = WIDTH - 2 * depth;
    const flat = `${prefix}${open} ${[...parts, ...more].join(', ')} ${close}`;
    if (width(flat) <= room && !flat.includes('\n')) return flat;
    const short = open === '[' && parts.every(part => width(part) <= 24 && !part.includes('\n'));
    const body = [...(short ? rows(parts, room - 2) : parts), ...more].join(',\n');
    return `${prefix}${open}\n  ${body.replaceAll('\n', '\n  ')}\n${close}`;
  }

  function listed(items, count, describe) {
    const parts = [];
    for (const item of items) {
      if (parts.length === MOST_ITEMS) break;
      if (style.brief && parts.length >= MOST_OBJECTS && width(parts.at(-1)) > 40) break;
      parts.push(describe(item));
    }
    return { parts, hidden: count - parts.length };
  }

  function property(object, key, inner) {
    const { get, set, value } = Object.getOwnPropertyDescriptor(object, key);
    if (!get && !set) return `${label(key)}: ${inner(value)}`;
    return `${label(key)}: [${[get && 'Getter', set && 'Setter'].filter(word => word).join('/')}]`;
  }

  function contents(value, name, inner) {
    if (Array.isArray(value) || (ArrayBuffer.isView(value) && value[Symbol.iterator])) {
      const prefix = name === 'Array' ? '' : `${name}(${value.length}) `;
      return { prefix, brackets: '[]', ...listed(value, value.length, inner) };
    }
    if (value instanceof Map || value instanceof Set) {
      const entry = value instanceof Map ? ([key, item]) => `${inner(key)} => ${inner(item)}` : inner;
      return { prefix: `${name}(${value.size}) `, brackets: '{}', ...listed(value, value.size, entry) };
    }
    const parts = Object.keys(value).map(key => property(value, key, inner));
    return { prefix: name === 'Object' ? '' : `${name} `, brackets: '{}', parts };
  }

  function atom(value) {
    if (typeof value === 'function') {
      if (String(value).startsWith('class')) return `[class ${value.name || '(anonymous)'}]`;
      return value.name ? `[Function: ${value.name}]` : '[Function (anonymous)]';
    }
    if (value instanceof Date) return value.toJSON() ?? 'Invalid Date';
    if (value instanceof Error || value instanceof RegExp) return String(value);
    return value instanceof Promise ? 'Promise {}' : undefined;
  }

  function show(given, parents, cycles) {
    if (given === null || (typeof given !== 'object' && typeof given !== 'function')) return paint(primitive(given), typeof given);
    const value = plain(given);
    const text = typeof value === 'string' ? value : atom(value);
    if (text !== undefined) return paint(text, typeof given);
    if (parents.includes(value)) {
      if (!cycles.includes(value)) cycles.push(value);
      return `[Circular *${cycles.indexOf(value) + 1}]`;
    }
    const prototype = Object.getPrototypeOf(value);
    const name = prototype === null ? '[Object: null prototype]' : prototype.constructor?.name || 'Object';
    if (parents.length > DEPTH) return prototype === null ? name : `[${name}]`;
    const path = [...parents, value];
    const body = enclose(contents(value, name, item => show(item, path, cycles)), parents.length);
    return cycles.includes(value) ? `<ref *${cycles.indexOf(value) + 1}> ${body}` : body;
  }

  function styled(value, chosen) {
    style = chosen;
    return show(value, [], []);
  }

  const inspect = value => styled(value, {});
  const bare = value => (typeof value === 'string' ? value : inspect(value));
  const directives = {
    s: bare,
    d: value => inspect(typeof value === 'bigint' ? value : Number(value)),
    i: value => inspect(Number.parseInt(value, 10)),
    f: value => inspect(Number.parseFloat(value)),
    j: value => JSON.stringify(value),
    o: inspect,
    O: inspect,
    c: () => '',
  };

  function fill(template, values) {
    let text = '';
    for (let i = 0; i < template.length; i++) {
      const code = template[i] === '%' ? template[i + 1] : '';
      if (code === '%') text += template[i++];
      else if (directives[code] && values.length > 0) text += directives[template[++i]](values.shift());
      else text += template[i];
    }
    return text;
  }

  function line(first, ...rest) {
    const filled = typeof first === 'string' && rest.length > 0 && first.includes('%');
    const head = filled ? fill(first, rest) : bare(first);
    return [head, ...rest.map(bare)].join(' ');
  }

  const result = (value, colour) => styled(value, { colour, brief: true });

  return { inspect, line, result };
};
