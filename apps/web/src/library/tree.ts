// A BSP tree laid out for drawing: its branches in the order that they were built, each with the shape of its cell.
import { BYTES_IN_NODE, WORDS_IN_SEG, WORDS_IN_SUBSECTOR, type NodeArrays } from './abi';
import { boxAround } from './outline';
import type { Partition, Point } from './types';

const SUBSECTOR = 0x8000_0000;
const MARGIN = 32;

/** Flat arrays, which cross from a Worker at no cost. Each is by branch: a node, its right side, then its left. */
export interface Tree {
  /** Of the node or the subsector, as the library counts them. */
  numbers: Uint32Array;
  /** The branch on a node's left; its right is the next one. 0 for a subsector. */
  lefts: Uint32Array;
  parents: Uint32Array;
  depths: Uint32Array;
  /** Four numbers each. */
  partitions: Float64Array;
  /** Where each one's corners start among `corners`, and where the last one's end. */
  firstCorners: Uint32Array;
  corners: Float32Array;
  segCount: number;
}

/** Positive on the right, by the rule of cleave_node. */
export const sideOf = (line: Partition, { x, y }: Point): number => (x - line.x) * line.dy - (y - line.y) * line.dx;

export function partitionOf(tree: Tree, branch: number): Partition {
  const [x = 0, y = 0, dx = 0, dy = 0] = tree.partitions.subarray(4 * branch, 4 * branch + 4);
  return { x, y, dx, dy };
}

export const cornersOf = (tree: Tree, branch: number): Float32Array =>
  tree.corners.subarray(tree.firstCorners[branch], tree.firstCorners[branch + 1]);

export const isSubsector = (tree: Tree, branch: number): boolean => tree.lefts[branch] === 0;

/** From the root down to it. */
export function ancestry(tree: Tree, branch: number): number[] {
  const chain = [branch];
  for (let at = branch; at !== 0; chain.push(at)) at = tree.parents[at] ?? 0;
  return chain.reverse();
}

function rightOf(line: Partition, polygon: Point[]): Point[] {
  return polygon.flatMap((to, index) => {
    const from = polygon.at(index - 1) ?? to;
    const [before, after] = [sideOf(line, from), sideOf(line, to)];
    const share = before / (before - after);
    const crossing =
      before * after < 0 ? [{ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }] : [];
    return after >= 0 ? [...crossing, to] : crossing;
  });
}

// A subsector's cell also ends at its own segs.
function withinSegs({ vertices, segs, subsectors }: NodeArrays, subsector: number, cell: Point[]): Point[] {
  const [first = 0, count = 0] = subsectors.subarray(WORDS_IN_SUBSECTOR * subsector);
  let within = cell;
  for (let seg = first; seg < first + count; ++seg) {
    const [from = 0, to = 0] = segs.subarray(WORDS_IN_SEG * seg, WORDS_IN_SEG * seg + 2);
    const [x = 0, y = 0, toX = 0, toY = 0] = [2 * from, 2 * from + 1, 2 * to, 2 * to + 1].map((at) => vertices[at]);
    within = rightOf({ x, y, dx: toX - x, dy: toY - y }, within);
  }
  return within;
}

export function treeOf(arrays: NodeArrays): Tree {
  const count = (2 * arrays.nodes.byteLength) / BYTES_IN_NODE + 1;
  const numbers = new Uint32Array(count);
  const lefts = new Uint32Array(count);
  const parents = new Uint32Array(count);
  const depths = new Uint32Array(count);
  const partitions = new Float64Array(4 * count);
  const firstCorners = new Uint32Array(count + 1);
  const corners: number[] = [];

  const box = boxAround(arrays.vertices);
  const [west, south, east, north] = [box.left - MARGIN, box.bottom - MARGIN, box.right + MARGIN, box.top + MARGIN];
  const whole = [
    { x: west, y: south },
    { x: east, y: south },
    { x: east, y: north },
    { x: west, y: north },
  ];
  const waiting = [{ child: arrays.root, cell: whole, parent: 0, depth: 0, isLeft: false }];
  for (let branch = 0, next; (next = waiting.pop()); ++branch) {
    const { child, cell, parent, depth } = next;
    const number = child % SUBSECTOR;
    [numbers[branch], parents[branch], depths[branch]] = [number, parent, depth];
    if (next.isLeft) lefts[parent] = branch;
    for (const { x, y } of child >= SUBSECTOR ? withinSegs(arrays, number, cell) : cell) corners.push(x, y);
    firstCorners[branch + 1] = corners.length;
    if (child >= SUBSECTOR) continue;

    const start = BYTES_IN_NODE * number;
    const [x = 0, y = 0, dx = 0, dy = 0] = [0, 8, 16, 24].map((at) => arrays.nodes.getFloat64(start + at, true));
    const [right = 0, left = 0] = [48, 52].map((at) => arrays.nodes.getUint32(start + at, true));
    partitions.set([x, y, dx, dy], 4 * branch);
    const below = { parent: branch, depth: depth + 1 };
    waiting.push(
      { ...below, child: left, cell: rightOf({ x, y, dx: -dx, dy: -dy }, cell), isLeft: true },
      { ...below, child: right, cell: rightOf({ x, y, dx, dy }, cell), isLeft: false },
    );
  }
  const segCount = arrays.segs.length / WORDS_IN_SEG;
  return { numbers, lefts, parents, depths, partitions, firstCorners, corners: new Float32Array(corners), segCount };
}

/** The subsectors from the nearest to the furthest, as an engine visits them. */
export function walkOrder(tree: Tree, from: Point): number[] {
  const order: number[] = [];
  const waiting = [0];
  for (let branch; (branch = waiting.pop()) !== undefined;) {
    const [right, left = 0] = [branch + 1, tree.lefts[branch]];
    if (left === 0) order.push(branch);
    else if (sideOf(partitionOf(tree, branch), from) > 0) waiting.push(left, right);
    else waiting.push(right, left);
  }
  return order;
}
