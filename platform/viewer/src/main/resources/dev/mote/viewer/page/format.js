const MISSING = '–';
const grouped = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const abbreviated = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const whole = value => (Number.isFinite(value) ? grouped.format(value) : MISSING);

export const compact = value => abbreviated.format(value);

/** A number to so many significant digits, keeping every digit before the point. */
export function significant(value, digits = 4) {
  if (!Number.isFinite(value)) return MISSING;
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return Number(value.toPrecision(digits)).toExponential();
  return size >= 10 ** (digits - 1) ? whole(value) : String(Number(value.toPrecision(digits)));
}

export function duration(seconds) {
  return seconds < 1 ? `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms` : `${significant(seconds, 3)} s`;
}

/** 0xRRGGBB as CSS. */
export const cssColor = color => `#${color.toString(16).padStart(6, '0')}`;
