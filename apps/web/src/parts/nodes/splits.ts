// How the builder made the visitor's own tree, one split at a time.
import { boxAround } from '../../library/outline';
import { ancestry, cornersOf, isSubsector, partitionOf, sideOf, type Tree } from '../../library/tree';
import type { Candidate, Point, Split } from '../../library/types';
import { button, clamp, figures, h, show } from '../../ui/dom';
import { polygonPath, type Pen } from '../../ui/pen';
import { PlanView } from '../../ui/plan-view';
import { amendRoute } from '../../ui/route';
import { Stepper } from '../../ui/stepper';
import { table, tableRow } from '../../ui/table';
import { figure } from '../../ui/words';
import { Workbench, type Place } from '../../ui/workbench';
import { treeNote } from './tree-note';
import { TreeChart } from './tree-chart';

interface Shown {
  tree: Tree;
  branch: number;
  split?: { right: Path2D; left: Path2D; cuts: Point[] };
  rival?: Candidate;
}

function drawSplit(pen: Pen, { tree, branch, split, rival }: Shown): void {
  for (const above of ancestry(tree, branch).slice(0, -1))
    pen.lineWithin(partitionOf(tree, above), cornersOf(tree, above), 'wall', 1, [3, 4]);
  if (split) {
    pen.stroke(split.right, 'right', 2);
    pen.stroke(split.left, 'left', 2);
  }
  if (!isSubsector(tree, branch)) pen.lineWithin(partitionOf(tree, branch), cornersOf(tree, branch), 'text', 2, [8, 5]);
  if (rival) pen.lineWithin(rival, cornersOf(tree, branch), 'trick', 3);
  pen.dots(split?.cuts ?? [], 'error', 4);
}

function candidateTable(
  { candidates }: Pick<Split, 'candidates'>,
  onPick: (candidate: Candidate) => void,
): HTMLElement {
  const rows = candidates.map((one) => {
    const along = one.dx === 0 ? `x = ${one.x}` : `y = ${one.y}`;
    const name = h(
      'button',
      { type: 'button', class: 'quiet' },
      one.line === null ? along : `Line ${one.line}`,
      one.is_chosen && ' ✓',
    );
    const row = tableRow([
      name,
      figure(one.right),
      figure(one.left),
      figure(one.cuts),
      one.cost === null ? '' : figure(one.cost),
    ]);
    const pick = () => {
      for (const other of rows) other.classList.toggle('picked', other === row);
      onPick(one);
    };
    Object.assign(row, { className: one.is_chosen ? 'chosen' : '', onclick: pick, onpointerenter: pick });
    name.onfocus = pick;
    return row;
  });
  return table('The candidates', ['Candidate', 'Right', 'Left', 'Cuts', 'Cost'], rows);
}

export function splitsView(place: Place, views: HTMLElement): HTMLElement {
  const { project, map, parameters, until } = place;
  const bench = new Workbench(
    place,
    'Nodes',
    'A line divides the map in two, then each half, until no wall in a cell hides another.',
    views,
  );
  const plan = new PlanView(`Splits of ${map}`, until);
  const form = bench.options({ command: 'build_nodes', key: 'nodes', onChange: () => build(0) });
  const stepper = new Stepper('Split', (step) => go(splits[step] ?? 0));
  const chart = new TreeChart(until, go);
  const moves = {
    up: button('Up', () => go(shown?.tree.parents[shown.branch] ?? 0)),
    right: button('Right side', () => goDown(true), { class: 'right' }),
    left: button('Left side', () => goDown(false), { class: 'left' }),
  };
  /** The branches that are nodes. */
  let splits: number[] = [];
  let shown: Shown | undefined;

  function goDown(toRight: boolean) {
    const left = shown?.tree.lefts[shown.branch];
    if (shown && left) go(toRight ? shown.branch + 1 : left);
  }

  function go(branch: number) {
    if (!shown) return;
    const { tree } = shown;
    const own: Shown = (shown = { tree, branch });
    const [number = 0, depth = 0] = [tree.numbers[branch], tree.depths[branch]];
    const corners = cornersOf(tree, branch);
    amendRoute({ branch: `${branch}` });
    stepper.show(
      Math.max(
        splits.findLastIndex((split) => split <= branch),
        0,
      ),
      Math.max(splits.length, 1),
    );
    chart.show(tree, branch);
    plan.frame(branch > 0 && corners.length > 0 ? boxAround(corners) : undefined);
    moves.up.ariaDisabled = String(branch === 0);
    moves.right.ariaDisabled = moves.left.ariaDisabled = String(isSubsector(tree, branch));
    if (isSubsector(tree, branch)) {
      bench.job.clear();
      const words = 'No seg here has another behind it, so they can be drawn in any order. It needs no more splitting.';
      show(bench.summary, figures({ Subsector: `${number}`, Depth: `${depth}` }), h('p', {}, words));
      return;
    }
    bench.run('Reading the split', async (task) => {
      const split = await project.library.call(task, 'split', project.source(map), form.values, number);
      own.split = { right: new Path2D(split.right), left: new Path2D(split.left), cuts: split.cuts };
      const pick = (rival: Candidate) => {
        own.rival = rival.is_chosen ? undefined : rival;
        plan.redraw();
      };
      const key = (ink: string, words: string) => h('span', { class: `key ${ink}` }, words);
      show(
        bench.summary,
        figures({ Node: `${number}`, Depth: `${depth}`, 'Lines cut': figure(split.cuts.length) }),
        h(
          'p',
          {},
          key('right', 'right side'),
          key('left', 'left side'),
          key('error', 'cut'),
          key('trick', 'other candidate'),
        ),
        h('p', {}, split.reason),
        candidateTable(split, pick),
        h('p', { class: 'help' }, split.rule),
      );
      plan.redraw();
    });
  }

  function build(branch: number) {
    shown = undefined;
    bench.run('Building the tree', async (task) => {
      plan.show(await project.plan(task, map));
      const tree = await project.library.call(task, 'tree', project.source(map), form.values);
      splits = [...tree.lefts.keys()].filter((each) => !isSubsector(tree, each));
      shown = { tree, branch: 0 };
      go(clamp(branch, 0, tree.lefts.length - 1));
    });
  }

  plan.isFaint = true;
  plan.drawGround = (pen) => {
    if (!shown) return;
    const { tree, branch } = shown;
    if (isSubsector(tree, branch)) {
      pen.fill(polygonPath(cornersOf(tree, branch)), 'repair', 0.5);
      return;
    }
    pen.fill(polygonPath(cornersOf(tree, branch + 1)), 'right', 0.1);
    pen.fill(polygonPath(cornersOf(tree, tree.lefts[branch] ?? 0)), 'left', 0.1);
  };
  plan.draw = (pen) => shown && drawSplit(pen, shown);
  plan.onTap = (at) => {
    if (shown) goDown(sideOf(partitionOf(shown.tree, shown.branch), at) > 0);
  };
  bench.panel.prepend(treeNote());
  bench.stage.append(plan.element, h('p', { class: 'hint' }, 'Tap a side to go down into it.'));
  bench.below.append(h('div', { class: 'row' }, stepper.element, ...Object.values(moves)), chart.element);
  build(Math.trunc(Number(parameters.branch)) || 0);
  return bench.element;
}
