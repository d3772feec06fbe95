import { Rows, byId, element, setText, watchControl } from './dom.js';
import { duration } from './format.js';

/** The stages in order, each with its switch, how it runs, its time and a bar for its share of all time. */
export function stageRows(send) {
  return new Rows(byId('stages'), name => {
    const toggle = element('input', { type: 'checkbox', role: 'switch', ariaLabel: `Run ${name}` });
    toggle.dataset.stage = name;
    const how = element('small');
    const time = element('span', { className: 'value' });
    const root = element('label', { className: 'stage' }, toggle, element('span', { className: 'name' }, name), how, time);
    const isFree = watchControl(toggle, () => send({ type: 'stage', name, enabled: toggle.checked }));

    function show({ kind, enabled, runs, seconds }, stages) {
      const total = stages.reduce((sum, stage) => sum + stage.seconds, 0);
      if (isFree()) toggle.checked = enabled;
      root.title = `Switch ${name} on or off`;
      root.style.setProperty('--share', total > 0 ? seconds / total : 0);
      setText(how, `${kind} · ${runs}`);
      setText(time, duration(seconds));
    }

    return { root, show };
  });
}
