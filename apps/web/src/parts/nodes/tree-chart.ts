// The whole tree at a glance: a row for each depth, where a branch is as wide as its share of the subsectors.
import { ancestry, isSubsector, type Tree } from '../../library/tree';
import { h, onResize, pixelRatio } from '../../ui/dom';
import { placeIn } from '../../ui/gestures';

export class TreeChart {
  readonly element = h('canvas', {
    class: 'tree',
    role: 'img',
    'aria-label': 'The whole tree, with the way down to this branch',
  });
  /** By branch: how many subsectors come before it, and before the one after all of its own. */
  private laidOut?: { tree: Tree; starts: Uint32Array; ends: Uint32Array; rows: number };
  private current = 0;

  constructor(until: AbortSignal, onPick: (branch: number) => void) {
    onResize(this.element, until, () => this.paint());
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.paint(), { signal: until });
    this.element.onclick = (event) => {
      if (!this.laidOut) return;
      const { tree, starts, ends, rows } = this.laidOut;
      const { x, y } = placeIn(this.element, event);
      const leaf = (1 - x / this.element.clientWidth) * (ends[0] ?? 0);
      let branch = 0;
      for (let row = 1; row < (y / this.element.clientHeight) * rows && !isSubsector(tree, branch); ++row) {
        const left = tree.lefts[branch] ?? 0;
        branch = leaf < (starts[left] ?? 0) ? branch + 1 : left;
      }
      onPick(branch);
    };
  }

  show(tree: Tree, current: number): void {
    if (this.laidOut?.tree !== tree) {
      const count = tree.lefts.length;
      const [starts, ends] = [new Uint32Array(count), new Uint32Array(count)];
      for (let branch = 1; branch < count; ++branch)
        starts[branch] = (starts[branch - 1] ?? 0) + Number(isSubsector(tree, branch - 1));
      for (let branch = count - 1; branch >= 0; --branch) {
        ends[branch] = isSubsector(tree, branch) ? (starts[branch] ?? 0) + 1 : (ends[tree.lefts[branch] ?? 0] ?? 0);
      }
      this.laidOut = { tree, starts, ends, rows: tree.depths.reduce((most, depth) => Math.max(most, depth)) + 1 };
    }
    this.current = current;
    this.paint();
  }

  private paint(): void {
    const context = this.element.getContext('2d');
    if (!context || !this.laidOut) return;
    const { tree, starts, ends, rows } = this.laidOut;
    const width = (this.element.width = this.element.clientWidth * pixelRatio());
    const row = (this.element.height = this.element.clientHeight * pixelRatio()) / rows;
    const leaf = width / (ends[0] ?? 1);
    // A right side is built first, and belongs on the right.
    context.setTransform(-1, 0, 0, 1, width, 0);
    const style = getComputedStyle(this.element);
    const fill = (branches: Iterable<number>, ink: string, leastWidth: number) => {
      context.fillStyle = style.getPropertyValue(ink);
      for (const branch of branches) {
        const [start = 0, end = 0, depth = 0] = [starts[branch], ends[branch], tree.depths[branch]];
        const span = Math.max((end - start) * leaf - 1, leastWidth);
        if (span > 0.1 || (end - start === 1 && start % Math.ceil(1 / leaf) === 0))
          context.fillRect(start * leaf, depth * row, Math.max(span, 0.6), Math.max(row - 1, 1));
      }
    };
    fill(tree.lefts.keys(), '--border-strong', 0);
    const way = ancestry(tree, this.current);
    const isRight = (branch: number) => tree.parents[branch] === branch - 1;
    fill(way.filter(isRight), '--right', 3);
    fill(
      way.filter((branch) => !isRight(branch)),
      '--left',
      3,
    );
    fill([0, this.current], '--text', 3);
  }
}
