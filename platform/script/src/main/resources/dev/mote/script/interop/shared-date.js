// Has Date take the present time from now(), on which all ranks agree.
'use strict';
({ Date, Proxy, Reflect }, now) => {
  Date.now = () => now();
  globalThis.Date = new Proxy(Date, {
    apply: () => new Date(now()).toString(),
    construct: (_, values, kind) => Reflect.construct(Date, values.length > 0 ? values : [now()], kind),
  });
};
