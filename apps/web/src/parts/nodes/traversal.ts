// The order in which an engine visits the subsectors, from any point.
import { ancestry, cornersOf, partitionOf, sideOf, walkOrder, type Tree } from '../../library/tree';
import type { Point } from '../../library/types';
import { figures, h, labelled, show } from '../../ui/dom';
import { polygonPath } from '../../ui/pen';
import { PlanView } from '../../ui/plan-view';
import { amendRoute } from '../../ui/route';
import { Stepper } from '../../ui/stepper';
import { counted } from '../../ui/words';
import { Workbench, type Place } from '../../ui/workbench';
import { treeNote } from './tree-note';
import { TreeChart } from './tree-chart';

const SHADES = 12;

export function traversalView(place: Place, views: HTMLElement): HTMLElement {
  const { project, map, parameters, until } = place;
  const bench = new Workbench(
    place,
    'Nodes',
    'At each node the near side comes first, so the tree gives the cells from front to back.',
    views,
  );
  const plan = new PlanView(`The walk through the tree of ${map}`, until);
  const form = bench.options({ command: 'build_nodes', key: 'nodes', onChange: build });
  const stepper = new Stepper('Subsector', go);
  const chart = new TreeChart(until, (branch) =>
    go(order.findIndex((leaf) => tree && ancestry(tree, leaf).includes(branch))),
  );
  const coordinate = (): HTMLInputElement =>
    h('input', { type: 'number', onchange: () => stand({ x: x.valueAsNumber || 0, y: y.valueAsNumber || 0 }) });
  const [x, y] = [coordinate(), coordinate()];
  let tree: Tree | undefined;
  let viewer: Point = { x: Number(parameters.x), y: Number(parameters.y) };
  let order: number[] = [];
  let shades: Path2D[] = [];
  let current = 0;

  function go(step: number) {
    const own = tree;
    if (!own) return;
    current = order[step] ?? 0;
    shades = Array.from({ length: SHADES }, () => new Path2D());
    order
      .slice(0, step)
      .forEach((leaf, index) =>
        polygonPath(cornersOf(own, leaf), shades[Math.floor(SHADES * Math.sqrt(index / order.length))]),
      );
    const way = ancestry(own, current);
    const far = way.slice(1).filter((branch, depth) => {
      const parent = way[depth] ?? 0;
      return sideOf(partitionOf(own, parent), viewer) > 0 !== (branch === parent + 1);
    });
    const words =
      step === 0
        ? `The viewer is in this cell. ${counted(way.length - 1, 'test')} of which side it stands on found it, among ${counted(order.length, 'subsector')}.`
        : `It lies across ${far.length} of the ${counted(way.length - 1, 'partition')} above it. All that could hide it has been visited, and is shaded: the stronger, the sooner.`;
    show(
      bench.summary,
      figures({ Subsector: `${own.numbers[current] ?? 0}`, Depth: `${way.length - 1}` }),
      h('p', { role: 'status' }, words),
    );
    stepper.show(step, order.length);
    chart.show(own, current);
    plan.redraw();
  }

  function stand(at: Point) {
    if (!tree) return;
    const step = Math.max(order.indexOf(current), 0);
    viewer = { x: Math.round(at.x), y: Math.round(at.y) };
    [x.value, y.value] = [`${viewer.x}`, `${viewer.y}`];
    amendRoute({ x: x.value, y: y.value });
    const isFirst = order.length === 0;
    order = walkOrder(tree, viewer);
    go(isFirst ? order.length - 1 : step);
  }

  function build() {
    bench.run('Building the tree', async (task) => {
      const drawn = await project.plan(task, map);
      plan.show(drawn);
      tree = await project.library.call(task, 'tree', project.source(map), form.values);
      order = [];
      const { left, right, bottom, top } = drawn.area;
      stand(Number.isFinite(viewer.x + viewer.y) ? viewer : { x: (left + right) / 2, y: (bottom + top) / 2 });
    });
  }

  plan.drawGround = (pen) =>
    shades.forEach((shade, index) => pen.fill(shade, 'right', 0.85 * (1 - index / SHADES) ** 1.5 + 0.04));
  plan.draw = (pen) => {
    if (!tree) return;
    for (const above of ancestry(tree, current).slice(0, -1))
      pen.lineWithin(partitionOf(tree, above), cornersOf(tree, above), 'text', 1, [3, 4]);
    pen.fill(polygonPath(cornersOf(tree, current)), 'left');
    pen.dots([viewer], 'error', 6);
  };
  plan.onTap = stand;
  bench.stage.append(plan.element, h('p', { class: 'hint' }, 'Tap to put the viewer anywhere.'));
  bench.below.append(stepper.element, chart.element);
  bench.panel.prepend(labelled('Viewer’s x', x), labelled('Viewer’s y', y), treeNote());
  build();
  return bench.element;
}
