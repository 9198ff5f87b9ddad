// The front-to-back walk of a tree, and the view that it draws. Lengths are in half tiles, and y grows south.
// A seg is [dir, plane, min, max, kind], with dir 0 to 3 for north, east, south and west.
'use strict';
const COLUMNS = 240;
const runsNorthSouth = ([dir]) => dir % 2 === 0;
const facesHigh = ([dir]) => dir < 2;
const isLeaf = (part) => part.front === undefined;

// The ray through a column of a 90 degree view, scaled so that distance along it is depth into the screen.
function rayOf(viewer, column) {
  const aside = (2 * column + 1) / COLUMNS - 1;
  const [cos, sin] = [Math.cos(viewer.angle), Math.sin(viewer.angle)];
  return [cos - aside * sin, sin + aside * cos];
}

// Infinity if the ray misses the seg or meets its back.
function depthOf(seg, viewer, [dx, dy]) {
  const [, plane, min, max] = seg;
  const [across, along, closing, drift] = runsNorthSouth(seg) ? [viewer.x, viewer.y, dx, dy] : [viewer.y, viewer.x, dy, dx];
  const depth = (plane - across) / closing;
  const at = along + depth * drift;
  return (across > plane) === facesHigh(seg) && depth > 0 && at >= min && at <= max ? depth : Infinity;
}

// Each step is a side test at a node, a return to a node for its far side, or a leaf. No depths are compared: a column
// keeps the first seg that reaches it.
function walkTree(parts, segs, viewer) {
  const steps = [];
  const columns = new Array(COLUMNS).fill(null);
  const rays = columns.map((_, column) => rayOf(viewer, column));
  let filled = 0;
  let leaves = 0;
  const draw = (seg) => rays.forEach((ray, column) => {
    const depth = columns[column] ? Infinity : depthOf(seg, viewer, ray);
    if (depth === Infinity) return;
    columns[column] = { seg, depth, step: steps.length };
    ++filled;
  });
  const visit = (index) => {
    const part = parts[index];
    if (isLeaf(part)) {
      const before = filled;
      for (const id of part.segs) draw(segs[id]);
      steps.push({ kind: 'leaf', part: index, filled, added: filled - before, leaves: ++leaves });
      return;
    }
    const inFront = (part.vertical ? viewer.x : viewer.y) > part.plane;
    steps.push({ kind: 'test', part: index, inFront, filled, leaves });
    visit(inFront ? part.front : part.back);
    steps.push({ kind: 'return', part: index, inFront, filled, leaves });
    visit(inFront ? part.back : part.front);
  };
  visit(0);
  return { steps, columns };
}
