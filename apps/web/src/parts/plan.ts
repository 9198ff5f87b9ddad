// One map's plans and heat maps.
import type { Plot } from '../library/types';
import { choice, h, labelled, show, urlOf } from '../ui/dom';
import { PictureView } from '../ui/picture-view';
import { link } from '../ui/route';
import { table } from '../ui/table';
import { figure } from '../ui/words';
import { Workbench, type Place } from '../ui/workbench';

const TYPES = { svg: 'image/svg+xml', png: 'image/png' };
// A browser reads an SVG on the page's own thread.
const LARGEST_SVG_SHOWN = 300_000;

export function planPart(place: Place): HTMLElement {
  const { project, map, until } = place;
  const back = h('nav', { class: 'tabs', 'aria-label': 'Views' }, h('a', { href: link('maps') }, 'All maps'));
  const bench = new Workbench(
    place,
    `Plan of ${map}`,
    'From above: its lines, floors and tree, or what its views cost the engine.',
    back,
  );
  const view = new PictureView(`Plan of ${map}`, until);
  const form = bench.options({ command: 'map', key: 'plan', onChange: draw });
  let format: keyof typeof TYPES = 'svg';
  const formats = choice(
    [
      ['svg', 'SVG'],
      ['png', 'PNG'],
    ],
    format,
    (value) => {
      format = value as typeof format;
      draw();
    },
  );
  bench.panel.prepend(labelled('File', formats));
  bench.stage.append(view.element);

  function draw() {
    const kind = String(form.values.show ?? 'plan');
    const invocation = project.invocation('map', {
      map,
      ...form.values,
      output: project.outputName(`${map}-${kind}.${format}`),
    });
    bench.run('Drawing', async (task) => {
      const ran = await project.run<Plot>(task, invocation);
      const isTooLarge = format === 'svg' && (ran.file?.size ?? 0) > LARGEST_SVG_SHOWN;
      const asPng = { ...invocation, options: { ...invocation.options, output: 'shown.png' } };
      const { file = '' } = isTooLarge ? await project.run(task, asPng) : ran;
      const picture = new Blob([file], { type: TYPES[isTooLarge ? 'png' : format] });
      await view.show(urlOf(picture, task.signal), `${map}: ${kind}`, task.signal);
      const worst = (ran.report.results[0]?.worst ?? []).map(({ x, y, degrees, count }) => [
        h('a', { href: link('walk', { at: `${x},${y},${degrees}` }) }, `Walk to ${figure(x)}, ${figure(y)}`),
        figure(count),
      ]);
      show(bench.summary, worst.length > 0 && table('The costliest views', ['Costliest views', 'Count'], worst));
      bench.offer(ran);
    });
  }
  draw();
  return bench.element;
}
