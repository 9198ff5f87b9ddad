// The safe repairs, for every map of the file.
import type { Finding } from '../../library/types';
import { figures, h, show } from '../../ui/dom';
import { PlanView } from '../../ui/plan-view';
import { figure } from '../../ui/words';
import { Workbench, type Place } from '../../ui/workbench';
import { checkOptions } from './check-map';
import { drawFindings } from './findings';

const MOST_LISTED = 200;

export function repairView(place: Place, views: HTMLElement): HTMLElement {
  const { project, map, until } = place;
  const bench = new Workbench(
    place,
    'Check',
    'A copy of the whole file, with the repairs that are safe to make.',
    views,
  );
  const plan = new PlanView(`Repairs on the plan of ${map}`, until);
  const form = bench.options({ ...checkOptions(project), onChange: repair });
  let repairs: Finding[] = [];

  function repair() {
    const invocation = project.invocation('check', {
      ...form.values,
      fix: true,
      output: project.rewrittenName('mended'),
    });
    bench.run('Repairing', async (task) => {
      plan.show(await project.plan(task, map));
      const ran = await project.run<Finding>(task, invocation);
      const ofKind = (wanted: Finding['kind']) => ran.report.results.filter(({ kind }) => kind === wanted);
      repairs = ofKind('repair');
      const items = repairs
        .slice(0, MOST_LISTED)
        .map((one) => h('li', {}, h('b', { class: 'repair' }, `${one.map}: ${one.code}`), h('span', {}, one.message)));
      if (repairs.length > items.length) items.push(h('li', {}, `And ${figure(repairs.length - items.length)} more.`));
      show(
        bench.summary,
        figures({
          Repairs: figure(repairs.length),
          'Errors left': figure(ofKind('error').length),
          'Warnings left': figure(ofKind('warning').length),
        }),
        items.length > 0 && h('ul', { class: 'findings plain', tabindex: 0, 'aria-label': 'Repairs' }, ...items),
      );
      bench.offer(ran);
      plan.redraw();
    });
  }

  plan.draw = (pen) =>
    drawFindings(
      pen,
      repairs.filter((one) => one.map === map),
    );
  bench.stage.append(plan.element);
  repair();
  return bench.element;
}
