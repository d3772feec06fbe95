import { Camera } from './camera.js';
import { LiveChart, RecordCharts } from './charts.js';
import { Connection } from './connection.js';
import { Display } from './display.js';
import { byId, notice } from './dom.js';
import { whole } from './format.js';
import { Gestures } from './gestures.js';
import { listenToKeys } from './keys.js';
import { showLegend } from './legend.js';
import { parameterRows } from './parameters.js';
import { Picked } from './picked.js';
import { Scene } from './scene.js';
import { stageRows } from './stages.js';
import { Transport } from './transport.js';

const connection = new Connection({ hello, status, records, frame, lost });
const send = message => connection.send(message);

const camera = new Camera(redraw);
const scene = new Scene(byId('scene'), camera, redraw);
const display = new Display(send, redraw);
const gestures = new Gestures(byId('scene'), camera, send, () => scene.largestRadius(display));
const transport = new Transport(send);
const parameters = parameterRows(send);
const stages = stageRows(send);
const picked = new Picked(send);
const liveChart = new LiveChart();
const recordCharts = new RecordCharts();
listenToKeys(camera, gestures);

let drawPending = false;
let frameUnanswered = false;

function hello({ title, palette }) {
  document.title = `${title} · mote`;
  byId('title').textContent = title;
  scene.palette = palette;
  showConnected(true);
}

function lost() {
  showConnected(false);
}

function showConnected(connected) {
  notice('connection', connected ? null : 'The connection to mote is lost. Trying again…');
  byId('panel').inert = !connected;
}

function status(now) {
  notice('error', now.error);
  byId('no-world').hidden = now.world !== 0;
  byId('ended').hidden = !now.ended;
  if (now.world === 0 && scene.frame) frame(null);
  if (now.view) {
    camera.adopt(now.view);
    display.adopt(now.view, now.fields ?? []);
  }
  transport.show(now);
  parameters.show(now.params ?? []);
  stages.show(now.stages ?? []);
  liveChart.add(now);
  picked.show(now.picked);
  picked.placeRing(camera, display);
}

function records({ series }) {
  recordCharts.show(series);
}

function frame(next) {
  scene.load(next);
  if (next) {
    camera.enclose(next);
    gestures.offerTools(next.dimensions);
    display.offerCells(!next.grid);
    frameUnanswered = true;
  }
  const thinned = next && next.shown < next.visible;
  notice('thinned', thinned ? `Showing a sample: ${whole(next.shown)} of ${whole(next.visible)} particles.` : null);
  redraw();
}

function redraw() {
  if (drawPending) return;
  drawPending = true;
  requestAnimationFrame(() => {
    drawPending = false;
    scene.draw(display);
    showLegend(scene.frame, scene.palette, display);
    picked.placeRing(camera, display);
    // The next frame is sent only after this answer, so a slow or hidden page just gets fewer.
    if (frameUnanswered) scene.finished().then(() => send({ type: 'drawn' }));
    frameUnanswered = false;
  });
}
