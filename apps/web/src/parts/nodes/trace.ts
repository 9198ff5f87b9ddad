// Tile maps traced as MAPTRACE does it, with the lesson for one of them.
import { figures, h, show, urlOf } from '../../ui/dom';
import { figure } from '../../ui/words';
import { Workbench, type Place } from '../../ui/workbench';

interface Traced {
  map: string;
  segs?: number;
  cuts?: number;
  depth?: number;
}

export function traceView(place: Place, views: HTMLElement): HTMLElement {
  const { project, map } = place;
  const bench = new Workbench(
    place,
    'Nodes',
    'BSP files for the SNES games, and a lesson in how this level’s tree is built.',
    views,
  );
  const form = bench.options({ command: 'trace', key: 'trace', onChange: trace });
  bench.element.classList.add('wide');

  function trace() {
    const output = project.outputName('traced.zip');
    bench.run('Tracing', async (task) => {
      const ran = await project.run<Traced>(task, project.invocation('trace', { ...form.values, output }));
      const { segs = 0, cuts = 0, depth = 0 } = ran.report.results.find((one) => one.map === map) ?? {};
      const drawn = project.invocation('trace', { map, compat: form.values.compat, draw: true, output });
      const { entries } = await project.run(task, drawn, { unpacks: true });
      const pages = entries.filter(({ name }) => name.endsWith('index.html')).map(({ bytes }) => bytes);
      const src = urlOf(new Blob(pages, { type: 'text/html' }), task.signal);
      show(
        bench.stage,
        h('iframe', { src, sandbox: 'allow-scripts', title: `How the tree of ${map} is built and walked` }),
      );
      show(bench.summary, figures({ Segs: figure(segs), Cuts: figure(cuts), Depth: figure(depth) }));
      bench.offer(ran);
    });
  }
  trace();
  return bench.element;
}
