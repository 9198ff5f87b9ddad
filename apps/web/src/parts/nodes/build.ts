// New nodes for every map of the file.
import { figures, h, show } from '../../ui/dom';
import { link } from '../../ui/route';
import { table } from '../../ui/table';
import { figure } from '../../ui/words';
import { Workbench, type Place } from '../../ui/workbench';

interface Built {
  map: string;
  built: boolean;
  format?: string;
  segs?: number;
  subsectors?: number;
  nodes?: number;
  limits?: Record<string, { after: number; limit: number }>;
}

function overLimits({ limits = {} }: Built): string {
  const over = Object.entries(limits).filter(([, { after, limit }]) => after > limit);
  return over.map(([name, { after, limit }]) => `${name} ${figure(after)} of ${figure(limit)}`).join(', ') || 'none';
}

export function buildView(place: Place, views: HTMLElement): HTMLElement {
  const { project } = place;
  const bench = new Workbench(
    place,
    'Nodes',
    'A copy of the file with new nodes, blockmap and REJECT for every map.',
    views,
  );
  const form = bench.options({ command: 'nodes', key: 'nodes', onChange: build });
  bench.stage.classList.add('sheet');

  function build() {
    const invocation = project.invocation('nodes', { ...form.values, output: project.rewrittenName('built') });
    bench.run('Building nodes', async (task) => {
      const ran = await project.run<Built>(task, invocation);
      const { results } = ran.report;
      const hasLimits = results.some(({ limits }) => limits);
      const rows = results.map((one) => [
        one.built ? h('a', { href: link('nodes', { view: 'splits', map: one.map }) }, one.map) : one.map,
        one.format ?? 'not built',
        ...[one.segs, one.subsectors, one.nodes].map((count) => (count === undefined ? '' : figure(count))),
        ...(hasLimits ? [overLimits(one)] : []),
      ]);
      show(
        bench.stage,
        table(
          'The trees',
          ['Map', 'Format', 'Segs', 'Subsectors', 'Nodes', ...(hasLimits ? ['Over the limit'] : [])],
          rows,
        ),
      );
      show(
        bench.summary,
        figures({
          Maps: figure(results.filter(({ built }) => built).length),
          Segs: figure(results.reduce((sum, { segs = 0 }) => sum + segs, 0)),
          Time: `${figure(ran.milliseconds)} ms`,
        }),
      );
      bench.offer(ran);
    });
  }
  build();
  return bench.element;
}
