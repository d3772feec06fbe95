import { Rows, byId, element, setText, watchControl } from './dom.js';
import { significant } from './format.js';

const DIGITS = 6;

/** A slider for each ranged parameter; the others only show their values. */
export function parameterRows(send) {
  return new Rows(byId('params'), name => {
    const label = element('span', { className: 'value' });
    const slider = element('input', { type: 'range', ariaLabel: name });
    slider.dataset.param = name;
    const root = element('label', { className: 'slider' }, element('span', { className: 'name' }, name), label);
    const isFree = watchControl(slider, () => {
      const value = rounded(slider);
      setText(label, significant(value, DIGITS));
      send({ type: 'param', name, value });
    });

    function show({ value, min, max, step }) {
      if (!isFree()) return;
      setText(label, typeof value === 'number' ? significant(value, DIGITS) : String(value));
      if (min === null || max === null) {
        root.title = `${name} needs a min and a max to get a slider`;
        slider.remove();
        return;
      }
      root.title = `${name}: from ${min} to ${max}`;
      Object.assign(slider, { min, max, step: step || 'any', value });
      if (!slider.parentNode) root.append(slider);
    }

    return { root, show };
  });
}

/** A slider without a step gives sixteen digits, of which a hand means about three. */
function rounded(slider) {
  const [value, min, max] = [slider.value, slider.min, slider.max].map(Number);
  if (slider.step !== 'any' || value === min || value === max) return value;
  const grain = 10 ** Math.floor(Math.log10((max - min) / 200));
  return Math.min(max, Math.max(min, Number((Math.round(value / grain) * grain).toPrecision(15))));
}
