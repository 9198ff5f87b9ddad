// The tree: all of it, and a close-up of the branch round the current part. Back is on the left.
'use strict';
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
