// How a validation script hands its results to platform/bench/validate: a marked line of JSON for each.

// Passes if measured is within tolerance, which is absolute, of expected.
globalThis.check = ({ name, measured, expected, tolerance, source }) =>
  print('@check', JSON.stringify({ name, measured, expected, tolerance, source }));

// Becomes docs/images/FILE.svg. Each series is { name, points: [[x, y], ...], style: 'line' or 'dots' }.
globalThis.plot = ({ file, title, x, y, series }) =>
  print('@plot', JSON.stringify({ file, title, x, y, series }));
