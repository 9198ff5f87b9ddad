// What each step draws and says.
'use strict';
function say(heading, ...paragraphs) {
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  byId('words').replaceChildren(element('h2', heading), ...paragraphs.filter(Boolean).map((text) => element('p', text)));
}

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

function showBuilding(index) {
  const part = parts[index];
  const earlier = stroke(parts.slice(0, index).filter((other) => !isLeaf(other)).map(partitionPath).join(''), INK.faint, 1, 'stroke-dasharray="3 4"');
  const parent = parts[part.parent];
  const place = parent ? `The ${sideName(parent, parent.front === index)} of ${lineOf(parent)} holds ${counted(part.segs.length, 'seg')}.`
    : `We start with all ${counted(part.segs.length, 'seg')}. The idea: divide them with a line, then divide each half, until no seg can hide another.`;
  showRivals(part);
  showTree(index, (other) => other <= index);
  if (isLeaf(part)) {
    showMap(backdrop + earlier + drawLeaf(index), { leaf: INK.leaf, 'earlier lines': INK.faint }, frameRound((parent ?? part).box));
    say(`Leaf ${part.number} of ${leafCount}`, place,
      'No seg here has another behind it, so none can hide another and they may be drawn in any order. Such a set is ' +
      'convex. It needs no more dividing, and becomes a leaf of the tree.',
      index === parts.length - 1 && `That was the last. The tree has ${counted(parts.length - leafCount, 'node')}, and is ${treeDepth} deep.`);
    return;
  }
  const cuts = part.cuts.map((along) => (part.vertical ? `M${part.plane} ${along}h0` : `M${along} ${part.plane}h0`));
  showMap(backdrop + earlier + drawSides(part) + stroke(cuts.join(''), INK.cut, 9, 'stroke-linecap="round"'), { ...SIDE_LEGEND, cut: INK.cut },
    frameRound(part.box));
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
