// Whether one player can finish the map, and by what way.
import { boxAround } from '../../library/outline';
import type { Plot, Point } from '../../library/types';
import { button, h, show } from '../../ui/dom';
import { polygonPath } from '../../ui/pen';
import { PlanView } from '../../ui/plan-view';
import { Workbench, type Place } from '../../ui/workbench';

export function routeView(place: Place, views: HTMLElement): HTMLElement {
  const { project, map, until } = place;
  const bench = new Workbench(place, 'Check', 'Can one player get from the start to an exit?', views);
  const plan = new PlanView(`Route on the plan of ${map}`, until);
  const form = bench.options({ command: 'map', key: 'route', just: ['skill'], onChange: find });
  let route: Plot = {};
  let picked: Point | undefined;

  function find() {
    const invocation = project.invocation('map', {
      map,
      show: 'route',
      ...form.values,
      output: project.outputName(`${map}-route.svg`),
    });
    bench.run('Finding the route', async (task) => {
      plan.show(await project.plan(task, map));
      const ran = await project.run<Plot>(task, invocation);
      route = ran.report.results[0] ?? {};
      const steps = (route.steps ?? []).map((step) =>
        h(
          'li',
          {},
          button(step.text, () => {
            picked = step;
            plan.frame(boxAround([step.x, step.y]), 1536);
          }),
        ),
      );
      const verdict = h('p', { class: `verdict ${route.verdict ?? ''}` }, ran.report.text);
      show(bench.summary, verdict, steps.length > 0 && h('ol', { class: 'steps' }, ...steps));
      bench.offer(ran);
      plan.frame();
    });
  }

  plan.draw = (pen) => {
    const { steps = [], stop } = route;
    pen.stroke(polygonPath([...steps, ...(stop ? [stop] : [])].flatMap(({ x, y }) => [x, y])), 'accent', 1.5, [6, 5]);
    for (const step of steps) pen.badge(step, `${step.number}`, step === picked ? 'text' : 'accent');
    if (stop) pen.badge(stop, '×', 'error');
  };
  bench.stage.append(plan.element);
  find();
  return bench.element;
}
