// The lesson's controls, and its address.
'use strict';
const atEnd = () => state.chapter === WALKING && state.step === chapters[WALKING].length - 1;

function go(chapter, step) {
  const { length, show } = chapters[chapter];
  Object.assign(state, { chapter, step });
  [...byId('chapters').children].forEach((button, index) => button.setAttribute('aria-current', index === chapter));
  Object.assign(byId('slider'), { max: length - 1, value: step, disabled: length === 1 });
  byId('count').textContent = `${step + 1} / ${length}`;
  byId('previous').disabled = chapter === 0;
  byId('next').disabled = atEnd();
  byId('trees').hidden = chapter < BUILDING;
  byId('scoring').hidden = chapter !== BUILDING;
  byId('choice').hidden = chapter !== BUILDING || isLeaf(parts[step]);
  byId('view').hidden = chapter !== WALKING;
  document.body.classList.toggle('building', chapter === BUILDING);
  document.body.classList.toggle('walking', chapter === WALKING);
  show(step);
  player.notice(`${chapter} ${step}`);
  play(player.playing);
  writeAddress();
}

function writeAddress() {
  const { chapter, step, viewer: { x, y, angle } } = state;
  const walk = { viewer: [x, y, angle].join('_'), zoom: state.closeUp && 'in' };
  const speed = byId('speed').value === '1' ? undefined : byId('speed').value;
  address.write({ chapter: chapter + 1, step: step + 1, speed, ...(chapter === WALKING && walk) });
}

function next() {
  if (state.step + 1 < chapters[state.chapter].length) go(state.chapter, state.step + 1);
  else if (!atEnd()) go(state.chapter + 1, 0);
}

function previous() {
  if (state.step > 0) go(state.chapter, state.step - 1);
  else if (state.chapter > 0) go(state.chapter - 1, chapters[state.chapter - 1].length - 1);
}

const play = (wanted) => player.run(wanted && !atEnd(), next);

const lastDrawingStep = () => Math.max(0, ...state.walk.columns.map((hit) => hit?.step ?? 0));

// A finished view stays finished, so that one can look around.
function moveViewer(change) {
  const wasFinished = state.step > 0 && state.step >= lastDrawingStep();
  state.walk = walkTree(parts, segs, Object.assign(state.viewer, change));
  byId('angle').value = (Math.round(state.viewer.angle * 180 / Math.PI + 90) % 360 + 360) % 360;
  if (state.chapter === WALKING) go(WALKING, wasFinished ? lastDrawingStep() : 0);
}
const turn = (degrees) => moveViewer({ angle: state.viewer.angle + degrees * Math.PI / 180 });

function zoomIn(wanted) {
  byId('zoom').checked = wanted;
  state.closeUp = wanted ? closeFrame(state.viewer) : undefined;
}

function showAddress(values) {
  const index = (name, count) => Math.min(Math.max(parseInt(values.get(name), 10) || 1, 1), count) - 1;
  const [x, y, angle] = (values.get('viewer') ?? '').split('_').map(Number);
  moveViewer([x, y, angle].every(Number.isFinite) ? { x, y, angle } : level.start);
  zoomIn(values.has('zoom'));
  byId('speed').value = values.get('speed');
  if (!byId('speed').value) byId('speed').value = 1;
  const chapter = index('chapter', chapters.length);
  go(chapter, index('step', chapters[chapter].length));
}

function choosePart(index) {
  go(state.chapter, state.chapter === WALKING ? state.walk.steps.findIndex((step) => step.part === index) : index);
}
const pointIn = (id, event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(byId(id).getScreenCTM().inverse());

chapters.forEach(({ name }, index) => byId('chapters').append(
  Object.assign(document.createElement('button'), { textContent: `${index + 1} ${name}`, onclick: () => go(index, 0) })));
byId('next').onclick = next;
byId('previous').onclick = previous;
byId('play').onclick = () => play(!player.playing);
byId('speed').onchange = () => {
  play(player.playing);
  writeAddress();
};
byId('slider').oninput = (event) => go(state.chapter, +event.target.value);
byId('angle').oninput = (event) => moveViewer({ angle: (event.target.value - 90) * Math.PI / 180 });
byId('zoom').onchange = ({ target }) => {
  zoomIn(target.checked);
  go(WALKING, state.step);
};
byId('finish').onclick = () => go(WALKING, lastDrawingStep());
byId('branch').onclick = ({ target }) => { if (target.dataset.part) choosePart(+target.dataset.part); };
// Not pointerover, which also fires when the rows scroll under a resting mouse.
byId('rivals').onpointermove = ({ target }) => showRivalLine(target.closest('tr'));
byId('rivals').onpointerleave = () => showRivalLine(pickedRow());
byId('rivals').onclick = ({ target }) => {
  const row = target.closest('tr');
  if (!row) return;
  // The next step would take the line away.
  play(false);
  pickRival(row);
  row.querySelector('button').focus({ preventScroll: true });
};
function reachRival(row) {
  row.scrollIntoView({ block: 'nearest' });
  byId('scores').scrollIntoView({ block: 'nearest' });
  row.click();
}
byId('rivals').addEventListener('focusin', ({ target }) => {
  // Only for the Tab key: to scroll under a press would give its click to another row.
  if (target.matches(':focus-visible') && target.closest('tr') !== pickedRow()) reachRival(target.closest('tr'));
});
byId('rivals').onkeydown = (event) => {
  const offset = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!offset) return;
  event.preventDefault();
  const row = byId('rivals').rows[event.target.closest('tr').sectionRowIndex + offset];
  if (row) reachRival(row);
};
byId('tree').onclick = (event) => {
  const { x, y } = pointIn('tree', event);
  const distances = spots.map((spot) => Math.hypot(spot[0] - x, spot[1] - y));
  choosePart(distances.indexOf(Math.min(...distances)));
};
byId('map').onpointerdown = (event) => {
  if (state.chapter !== WALKING) return;
  const { x, y } = pointIn('map', event);
  // Odd tenths, so that the viewer is never on a line.
  const offLine = (value) => Math.floor(value * 5) / 5 + 0.1;
  moveViewer({ x: offLine(x), y: offLine(y) });
};
byId('map').onpointermove = (event) => {
  if (state.chapter !== WALKING || event.buttons !== 1) return;
  const { x, y } = pointIn('map', event);
  const [dx, dy] = [x - state.viewer.x, y - state.viewer.y];
  if (Math.hypot(dx, dy) > 1) moveViewer({ angle: Math.atan2(dy, dx) });
};
document.onkeydown = (event) => {
  const { key, target } = event;
  const isTheControls = (target.id === 'angle' && key.length > 1) || (key === ' ' && target.matches?.('button, summary, select, #zoom'));
  const action = {
    ArrowRight: next, ArrowLeft: previous, ' ': () => play(!player.playing), a: () => turn(-15), d: () => turn(15),
    Home: () => go(state.chapter, 0), End: () => go(state.chapter, chapters[state.chapter].length - 1),
  }[key.length === 1 ? key.toLowerCase() : key];
  if (!action || isTheControls || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action();
};

// The map sticks just under the controls, which may wrap.
new ResizeObserver(() => document.body.style.setProperty('--controls', `${byId('controls').offsetHeight}px`)).observe(byId('controls'));

address.follow(showAddress);
