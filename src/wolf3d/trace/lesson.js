// Steps through `level`, which lesson.cpp writes into the page. Its `parts` are the nodes and leaves, in pre-order.
'use strict';
const byId = (id) => document.getElementById(id);
const { parts, segs } = level;
const INK = { front: '#5ec8f0', back: '#f5a04a', line: '#ffffff', cut: '#ff5c7a', door: '#f0dc5a', push: '#c58cff',
  leaf: '#7fd88a', floor: '#2b2e39', wall: '#6a7082', faint: '#5c606e', seg: '#d5d8e2' };
const SEG_INKS = [INK.seg, INK.door, INK.push];
const state = { chapter: 0, step: 0, viewer: { ...level.start }, walk: null, timer: null };

parts[0].depth = 0;
parts.forEach((part, index) => {
  if (isLeaf(part)) return;
  for (const child of [part.front, part.back]) Object.assign(parts[child], { parent: index, depth: part.depth + 1 });
});
const leafCount = parts.filter(isLeaf).length;
const treeDepth = Math.max(...parts.map((part) => part.depth));
const ancestry = (index) => (index === undefined ? [] : [...ancestry(parts[index].parent), index]);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const inTiles = (halves) => +(halves / 2).toFixed(2);
const axisOf = (part) => (part.vertical ? 'x' : 'y');
const lineOf = (part) => `${axisOf(part)} = ${inTiles(part.plane)}`;
const sideName = (part, front) => (front ? `front (${part.vertical ? 'east' : 'south'})` : `back (${part.vertical ? 'west' : 'north'})`);

// The map. Markup is made of numbers alone; words go through textContent.

const stroke = (path, ink, width, more = '') => `<path d="${path}" fill="none" stroke="${ink}" stroke-width="${width}" ${more}/>`;
const fill = (path, ink, opacity = 1) => `<path d="${path}" fill="${ink}" opacity="${opacity}"/>`;
const label = (x, y, size, ink, text) => `<text x="${x}" y="${y}" font-size="${size}" fill="${ink}">${text}</text>`;
const boxPath = ([left, top, right, bottom]) => `M${left} ${top}H${right}V${bottom}H${left}z`;
const cellPath = ([x, y]) => `M${2 * x} ${2 * y}h2v2h-2z`;
const cellsOf = (grid, letter) => [...grid].map((at, cell) => (at === letter ? cellPath([cell % 64, cell >> 6]) : '')).join('');
const pointOn = (seg, along, out = 0) => {
  const across = seg[1] + (facesHigh(seg) ? out : -out);
  return runsNorthSouth(seg) ? `${across} ${along}` : `${along} ${across}`;
};
const segPath = (seg) => `M${pointOn(seg, seg[2])}L${pointOn(seg, seg[3])}`;
// Half an arrowhead, on the side from which the seg is seen.
const barbPath = (seg) => {
  const middle = (seg[2] + seg[3]) / 2;
  const forwards = seg[0] === 1 || seg[0] === 2 ? 0.35 : -0.35;
  return `M${pointOn(seg, middle + forwards)}L${pointOn(seg, middle - forwards, 0.5)}L${pointOn(seg, middle - forwards)}z`;
};
const drawSegs = (list, ink) => stroke(list.map(segPath).join(''), ink, 2) + fill(list.map(barbPath).join(''), ink);
const segsOf = (index) => parts[index].segs.map((id) => segs[id]);
const traced = segsOf(0);
const drawTraced = (list) => SEG_INKS.map((ink, kind) => drawSegs(list.filter((seg) => seg[4] === kind), ink)).join('');
const drawGrid = (grid) => fill(cellsOf(grid, '.'), INK.floor) + fill(cellsOf(grid, '#'), INK.wall) + fill(cellsOf(grid, 'D'), INK.door);
const floor = fill(cellsOf(level.moved, '.') + cellsOf(level.moved, 'D'), INK.floor);
const backdrop = floor + stroke(traced.map(segPath).join(''), INK.faint, 1);
const partitionPath = ({ vertical, plane, box }) => (vertical ? `M${plane} ${box[1]}V${box[3]}` : `M${box[0]} ${plane}H${box[2]}`);

function drawSides(part) {
  const side = (index, ink) => fill(boxPath(parts[index].box), ink, 0.13) + drawSegs(segsOf(index), ink);
  return side(part.front, INK.front) + side(part.back, INK.back) + stroke(partitionPath(part), INK.line, 2, 'stroke-dasharray="7 5"');
}
const drawLeaf = (index) => fill(boxPath(parts[index].box), INK.leaf, 0.25) + drawSegs(segsOf(index), INK.leaf);

function showMap(markup, legend, [left, top, right, bottom] = parts[0].box) {
  const margin = Math.max(2, (14 - Math.max(right - left, bottom - top)) / 2) + 1;
  byId('map').setAttribute('viewBox', `${left - margin} ${top - margin} ${right - left + 2 * margin} ${bottom - top + 2 * margin}`);
  byId('map').innerHTML = markup;
  byId('legend').innerHTML = Object.entries(legend).map(([name, ink]) => `<span><i style="background:${ink}"></i>${name}</span>`).join('');
}

function say(heading, ...paragraphs) {
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  byId('words').replaceChildren(element('h2', heading), ...paragraphs.filter(Boolean).map((text) => element('p', text)));
}

// The tree: all of it, and a close-up of the branch round the current part. Back is on the left.

const TREE_WIDTH = 480;
const TREE_HEIGHT = 130;
const spots = [];
{
  let leaves = 0;
  const place = (index) => {
    const part = parts[index];
    const x = isLeaf(part) ? 8 + (TREE_WIDTH - 16) * (leaves++ + 0.5) / leafCount : (place(part.back) + place(part.front)) / 2;
    spots[index] = [x, 10 + (TREE_HEIGHT - 20) * part.depth / Math.max(treeDepth, 1)];
    return x;
  };
  place(0);
}
const edgeInk = (index) => (parts[parts[index].parent].front === index ? INK.front : INK.back);

function drawWholeTree(current, isReached) {
  const edge = (index) => (index === 0 ? '' : `M${spots[parts[index].parent]}L${spots[index]}`);
  const radius = Math.max(1.2, Math.min(5, 130 / leafCount));
  const dot = ([x, y], index) => {
    const ink = isLeaf(parts[index]) ? INK.leaf : INK.seg;
    return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${isReached(index) ? ink : INK.faint}"/>`;
  };
  return stroke(parts.map((_, index) => edge(index)).join(''), '#3b3f4c', 1) +
    ancestry(current).slice(1).map((index) => stroke(edge(index), edgeInk(index), 2.5)).join('') + spots.map(dot).join('') +
    `<circle id="current" data-part="${current}" cx="${spots[current][0]}" cy="${spots[current][1]}" r="7" fill="none" stroke="#fff" stroke-width="2"/>`;
}

function drawBranch(index, x, row, current, isReached) {
  const part = parts[index];
  const y = 16 + 33 * row;
  const reach = TREE_WIDTH / 2 ** (row + 2);
  const child = (next, to) => stroke(`M${x} ${y}L${to} ${y + 33}`, edgeInk(next), 1.5) + drawBranch(next, to, row + 1, current, isReached);
  const below = isLeaf(part) || row === 3 ? '' : child(part.back, x - reach) + child(part.front, x + reach);
  const own = isLeaf(part) ? INK.leaf : INK.seg;
  const ink = isReached(index) ? own : '#8a8fa0';
  return `${below}<rect data-part="${index}" x="${x - 27}" y="${y - 10}" width="54" height="20" rx="${isLeaf(part) ? 10 : 3}" ` +
    `fill="${index === current ? ink : '#181a21'}" stroke="${ink}"/>` +
    label(x, y, 11, index === current ? '#101116' : ink, isLeaf(part) ? `leaf ${part.number}` : lineOf(part));
}

function showTree(current, isReached) {
  byId('tree').innerHTML = drawWholeTree(current, isReached);
  byId('branch').innerHTML = drawBranch(ancestry(current).slice(-3)[0], TREE_WIDTH / 2, 0, current, isReached);
}

// The chapters

const GRID_LEGEND = { wall: INK.wall, floor: INK.floor, door: INK.door };
const SEG_LEGEND = { 'wall seg': INK.seg, 'door or jamb': INK.door, 'push wall face': INK.push };
const SIDE_LEGEND = { front: INK.front, back: INK.back, 'splitting line': INK.line };

function showTiles() {
  showMap(drawGrid(level.tiles) + fill(level.pushes.map(cellPath).join(''), INK.push), { ...GRID_LEGEND, 'push wall': INK.push });
  say('A level is a grid of tiles',
    'To draw a view, a game must know which walls hide which. Sorting every wall for every frame is slow, so the sorting is ' +
    'done once, beforehand, and stored as a binary space partition, or BSP tree. This page builds one, and then uses it.',
    'We start with what the designer drew: 64 by 64 cells, each a wall, a door or floor. North is up; x counts tiles to the ' +
    'east and y to the south.', 'Press Next, or the right arrow key.');
}

function showPushWalls() {
  const moves = level.pushes.map(([x, y, toX, toY]) => fill(cellPath([toX, toY]), INK.push) +
    stroke(`${cellPath([x, y])}M${2 * x + 1} ${2 * y + 1}L${2 * toX + 1} ${2 * toY + 1}`, INK.push, 2));
  showMap(drawGrid(level.moved) + moves.join(''), { ...GRID_LEGEND, 'push wall, moved from its outline': INK.push });
  say('Push walls are moved',
    'A push wall is a secret: it slides two cells when the player pushes it. But a tree cannot change once it is built.',
    'So each is put where it will end, which opens the passage, and its face is kept at the two places that it passes. The ' +
    'game slides those faces, and then switches them off.',
    level.pushes.length ? `This level has ${counted(level.pushes.length, 'push wall')}.` : 'Here none is moved. (Those of Wolfenstein and Spear levels have no fixed direction, and stay shut.)');
}

function showDoors() {
  const numbers = level.doors.map(([x, y], door) => label(2 * x + 1, 2 * y + 1, 1.5, '#101116', door));
  showMap(drawGrid(level.moved) + numbers.join(''), GRID_LEGEND);
  say('Doors are numbered',
    'Doors are counted row by row, so that the game can tell how far each one is open. A door becomes a thin slab across the ' +
    'middle of its cell, with a jamb on either hand.', `This level has ${counted(level.doors.length, 'door')}.`);
}

function showSegs(step) {
  const list = step === 0 ? traced.filter((seg) => !runsNorthSouth(seg)) : traced;
  showMap(floor + drawTraced(list), SEG_LEGEND);
  say(step === 0 ? 'Rows are traced into segs' : 'Then the columns',
    'Only the faces between floor and wall can ever be seen. Each straight run of them becomes one seg, short for segment.',
    'A seg has one visible side. Its arrowhead stands on that side, and points from left to right for someone who looks at ' +
    'it. A door needs two segs, back to back.',
    `${counted(list.length, 'seg')} ${step === 0 ? 'run east or west.' : 'in all. They are all that the tree is built from.'}`);
}

function showAreas() {
  const cells = [];
  level.areas.forEach((area, cell) => { if (area >= 0) (cells[area] ??= []).push([cell % 64, cell >> 6]); });
  const drawn = cells.map((list, area) => fill(list.map(cellPath).join(''), `hsl(${area * 137.5} 40% 45%)`) +
    label(2 * list[0][0] + 1, 2 * list[0][1] + 1, 2, '#fff', area));
  showMap(drawn.join('') + drawTraced(traced), SEG_LEGEND);
  say('The floor is flooded into areas',
    'Floor cells that touch, and have the same floor code, make one area: usually a room, ending at its doors.',
    'Each seg records the area that it faces, so a game can skip the rooms that are shut off behind closed doors. Areas play ' +
    'no part in building the tree.', `This level has ${counted(cells.filter(Boolean).length, 'area')}.`);
}

// Every line that would divide the segs, in the order of the list.
function showRivals(part) {
  const leader = { cuts: Infinity, smaller: 0 };
  const rows = (part.rivals ?? []).map(([vertical, plane, front, back, cuts]) => {
    const line = { vertical, plane, box: part.box };
    const smaller = Math.min(front, back);
    const leads = level.compat && cuts <= leader.cuts && smaller > leader.smaller;
    if (leads) Object.assign(leader, { cuts, smaller });
    const chosen = vertical === part.vertical && plane === part.plane;
    const note = [leads && 'leads', chosen && 'wins'].filter(Boolean).join(' and ');
    return `<tr data-line="${partitionPath(line)}" class="${chosen ? 'chosen' : ''}"><td>${lineOf(line)}<td>${front}<td>${back}<td>${cuts}<td>${note}`;
  });
  byId('rivals').innerHTML = rows.join('') || '<tr><td colspan="5">No seg lies on a line with segs on both sides.';
  byId('scores').scrollTop = (byId('rivals').querySelector('.chosen')?.offsetTop ?? 0) - 90;
}

function showBuilding(index) {
  const part = parts[index];
  const earlier = stroke(parts.slice(0, index).filter((other) => !isLeaf(other)).map(partitionPath).join(''), INK.faint, 1, 'stroke-dasharray="3 4"');
  const parent = parts[part.parent];
  const place = parent ? `The ${sideName(parent, parent.front === index)} of ${lineOf(parent)} holds ${counted(part.segs.length, 'seg')}.`
    : `We start with all ${counted(part.segs.length, 'seg')}. The idea: divide them with a line, then divide each half, until no seg can hide another.`;
  showRivals(part);
  showTree(index, (other) => other <= index);
  if (isLeaf(part)) {
    showMap(backdrop + earlier + drawLeaf(index), { leaf: INK.leaf, 'earlier lines': INK.faint }, (parent ?? part).box);
    say(`Leaf ${part.number} of ${leafCount}`, place,
      'No seg here has another behind it, so none can hide another and they may be drawn in any order. Such a set is ' +
      'convex. It needs no more dividing, and becomes a leaf of the tree.',
      index === parts.length - 1 && `That was the last. The tree has ${counted(parts.length - leafCount, 'node')}, and is ${treeDepth} deep.`);
    return;
  }
  const cuts = part.cuts.map((along) => (part.vertical ? `M${part.plane} ${along}h0` : `M${along} ${part.plane}h0`));
  showMap(backdrop + earlier + drawSides(part) + stroke(cuts.join(''), INK.cut, 9, 'stroke-linecap="round"'), { ...SIDE_LEGEND, cut: INK.cut }, part.box);
  say(`Split ${part.number} of ${parts.length - leafCount}: ${lineOf(part)}`, place,
    `The line ${lineOf(part)} becomes a node of the tree. It leaves ${counted(parts[part.front].segs.length, 'seg')} in ` +
    `${sideName(part, true)} and ${parts[part.back].segs.length} at the ${sideName(part, false)}. ` +
    (cuts.length ? `It cuts ${counted(cuts.length, 'seg')} in two, which gives a piece to each side.` : 'It cuts none.') +
    ' A seg on the line goes to the side that it faces.', `Score: ${part.score}.`);
}

function showStrip(step) {
  const pen = byId('strip').getContext('2d');
  const { height } = pen.canvas;
  const paint = (ink, column, top, tall) => { pen.fillStyle = ink; pen.fillRect(column, top, 1, tall); };
  pen.clearRect(0, 0, COLUMNS, height);
  state.walk.columns.forEach((hit, column) => {
    if (!hit || hit.step > step) return;
    const tall = COLUMNS / hit.depth / 2;
    paint('#30323a', column, 0, height / 2);
    paint('#4c4a48', column, height / 2, height / 2);
    paint(hit.step === step ? INK.leaf : SEG_INKS[hit.seg[4]], column, (height - tall) / 2, tall);
    paint(`rgba(0,0,0,${Math.min(0.4, hit.depth / 60) + (runsNorthSouth(hit.seg) ? 0.25 : 0)})`, column, (height - tall) / 2, tall);
  });
}

function drawViewer(step) {
  const { x, y } = state.viewer;
  const rayPath = (column, depth) => `M${x} ${y}l${rayOf(state.viewer, column).map((part) => part * depth)}`;
  const rays = state.walk.columns.map((hit, column) => (hit && hit.step <= step ? rayPath(column, hit.depth) : ''));
  return stroke(rays.join(''), '#fff6c0', 1, 'opacity=".3"') + stroke(rayPath(0, 3) + rayPath(COLUMNS - 1, 3), INK.cut, 2) +
    stroke(`M${x} ${y}h0`, INK.cut, 11, 'stroke-linecap="round"');
}

function explainWalking({ kind, part: index, inFront, filled, added, leaves }) {
  const part = parts[index];
  const progress = `Leaves visited: ${leaves} of ${leafCount}. Columns filled: ${filled} of ${COLUMNS}.` +
    (filled === COLUMNS ? ' The view is full, so a game would go no further. We go on, to show the whole order.' : '');
  if (kind === 'test') {
    say(`Which side of ${lineOf(part)}?`,
      index === 0 && 'Now the tree pays off: it gives the walls nearest first, from any place. Click the map to put the viewer anywhere.',
      `The viewer's ${axisOf(part)} is ${inTiles(state.viewer[axisOf(part)])}, which is ${inFront ? 'more' : 'no more'} than ` +
      `${inTiles(part.plane)}, so the ${sideName(part, inFront)} is the near side. Nothing across the line can hide anything ` +
      'on the near side, so all of that is visited first.', progress);
  } else if (kind === 'return') {
    say(`Back at ${lineOf(part)}`, `The near side is finished. Now for the far side, the ${sideName(part, !inFront)}: it can ` +
      'show only through columns that are still empty.', progress);
  } else {
    say(`Leaf ${part.number}: draw its segs`, 'Whatever could hide this leaf has been drawn already, so its segs simply go ' +
      'into the empty columns. No distances are compared, and nothing is drawn twice.',
    added ? `They fill ${counted(added, 'column')}, shown in green.` : 'They fill none: they are out of view, hidden, or facing away.', progress);
  }
}

function showWalking(step) {
  const now = state.walk.steps[step];
  const reached = new Set(state.walk.steps.slice(0, step + 1).map((past) => past.part));
  const done = [...reached].filter((index) => isLeaf(parts[index])).map((index) => boxPath(parts[index].box)).join('');
  showMap(backdrop + fill(done, INK.leaf, 0.1) + stroke(done, '#3d6146', 1) +
    (now.kind === 'leaf' ? drawLeaf(now.part) : drawSides(parts[now.part])) + drawViewer(step),
  { viewer: INK.cut, ...SIDE_LEGEND, 'visited leaves': INK.leaf }, state.closeUp);
  showTree(now.part, (index) => reached.has(index));
  showStrip(step);
  explainWalking(now);
}

const chapters = [
  { name: 'Tiles', length: 1, show: showTiles },
  { name: 'Push walls', length: 1, show: showPushWalls },
  { name: 'Doors', length: 1, show: showDoors },
  { name: 'Segs', length: 2, show: showSegs },
  { name: 'Areas', length: 1, show: showAreas },
  { name: 'Building', length: parts.length, show: showBuilding },
  { name: 'Walking', length: 2 * parts.length - leafCount, show: showWalking },
];
const [BUILDING, WALKING] = [5, 6];

// The controls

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
  byId('view').hidden = chapter !== WALKING;
  byId('map').classList.toggle('walking', chapter === WALKING);
  show(step);
  const { x, y, angle } = state.viewer;
  const walk = { viewer: [x, y, angle].join('_'), zoom: state.closeUp && 'in' };
  address.write({ chapter: chapter + 1, step: step + 1, ...(chapter === WALKING && walk) });
}

function next() {
  if (state.step + 1 < chapters[state.chapter].length) go(state.chapter, state.step + 1);
  else if (!atEnd()) go(state.chapter + 1, 0);
}

function previous() {
  if (state.step > 0) go(state.chapter, state.step - 1);
  else if (state.chapter > 0) go(state.chapter - 1, chapters[state.chapter - 1].length - 1);
}

function play(wanted) {
  clearTimeout(state.timer);
  const tick = () => { next(); play(!atEnd()); };
  state.timer = wanted ? setTimeout(tick, state.chapter < BUILDING ? 3000 : 600) : null;
  byId('play').textContent = wanted ? 'Pause' : 'Play';
}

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
  const { x, y } = state.viewer;
  byId('zoom').checked = wanted;
  state.closeUp = wanted ? [x - 14, y - 14, x + 14, y + 14] : undefined;
}

function showAddress(values) {
  const index = (name, count) => Math.min(Math.max(parseInt(values.get(name), 10) || 1, 1), count) - 1;
  const [x, y, angle] = (values.get('viewer') ?? '').split('_').map(Number);
  moveViewer([x, y, angle].every(Number.isFinite) ? { x, y, angle } : level.start);
  zoomIn(values.has('zoom'));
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
byId('play').onclick = () => play(!state.timer);
byId('slider').oninput = (event) => go(state.chapter, +event.target.value);
byId('angle').oninput = (event) => moveViewer({ angle: (event.target.value - 90) * Math.PI / 180 });
byId('zoom').onchange = ({ target }) => {
  zoomIn(target.checked);
  go(WALKING, state.step);
};
byId('finish').onclick = () => go(WALKING, lastDrawingStep());
byId('branch').onclick = ({ target }) => { if (target.dataset.part) choosePart(+target.dataset.part); };
byId('rivals').onpointerout = () => byId('rival')?.remove();
byId('rivals').onpointerover = ({ target }) => {
  byId('map').insertAdjacentHTML('beforeend', stroke(target.closest('tr')?.dataset.line ?? '', INK.door, 3, 'id="rival"'));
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
  const isTheControls = (target.id === 'angle' && key.length > 1) || (key === ' ' && target.matches?.('button, summary, #zoom'));
  const action = {
    ArrowRight: next, ArrowLeft: previous, ' ': () => play(!state.timer), a: () => turn(-15), d: () => turn(15),
    Home: () => go(state.chapter, 0), End: () => go(state.chapter, chapters[state.chapter].length - 1),
  }[key.length === 1 ? key.toLowerCase() : key];
  if (!action || isTheControls || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action();
};

address.follow(showAddress);
