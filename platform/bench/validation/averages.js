// Averages of samples that are correlated in time.
/* global mean, standardError */
const BLOCKS = 20;

globalThis.mean = values => values.reduce((sum, value) => sum + value, 0) / values.length;

// The standard error of the mean, from the averages of blocks.
globalThis.standardError = samples => {
  const size = Math.floor(samples.length / BLOCKS);
  const blocks = Array.from({ length: BLOCKS }, (_, i) => mean(samples.slice(i * size, (i + 1) * size)));
  const middle = mean(blocks);
  return Math.sqrt(mean(blocks.map(block => (block - middle) ** 2)) / (BLOCKS - 1));
};

// The tolerance is four standard errors: that of the samples, combined with any that the source gives.
globalThis.checkMean = (name, samples, expected, source, sourceError = 0) =>
  check({ name, measured: mean(samples), expected, tolerance: 4 * Math.hypot(standardError(samples), sourceError), source });
