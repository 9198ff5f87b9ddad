// What the lesson's scripts share. lesson.cpp writes `level` into the page; its `parts` are the nodes and leaves, in pre-order.
'use strict';
const byId = (id) => document.getElementById(id);
const { parts, segs } = level;
const INK = { front: '#5ec8f0', back: '#f5a04a', line: '#ffffff', cut: '#ff5c7a', door: '#f0dc5a', push: '#c58cff',
  leaf: '#7fd88a', floor: '#2b2e39', wall: '#6a7082', faint: '#5c606e', seg: '#d5d8e2', axis: '#b9bdca' };
const SEG_INKS = [INK.seg, INK.door, INK.push];
const state = { chapter: 0, step: 0, viewer: { ...level.start }, walk: null };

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
