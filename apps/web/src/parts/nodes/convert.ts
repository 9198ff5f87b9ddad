// The file's maps in another format.
import { h, show } from '../../ui/dom';
import { table } from '../../ui/table';
import { counted } from '../../ui/words';
import { Workbench, type Place } from '../../ui/workbench';

interface Converted {
  map: string;
  failure?: string;
  losses?: { what: string; item: string; count: number }[];
}

function outcomeOf({ failure, losses = [] }: Converted): HTMLElement {
  const lost = losses.map(({ what, item, count }) => `${what} (${counted(count, item)})`).join('; ');
  return h('span', { class: 'prose' }, failure ?? (lost || 'nothing'));
}

export function convertView(place: Place, views: HTMLElement): HTMLElement {
  const { project } = place;
  const about = project.isTiles
    ? 'These levels as a WAD that a Doom engine plays.'
    : 'Between Doom format, Hexen format and UDMF.';
  const bench = new Workbench(place, 'Nodes', about, views);
  const form = bench.options({
    command: 'convert',
    key: project.isTiles ? 'convert-tiles' : 'convert',
    without: project.isTiles ? [] : ['sprites', 'renumber'],
    onChange: convert,
  });
  bench.stage.classList.add('sheet');

  function convert() {
    const invocation = project.invocation('convert', {
      ...form.values,
      output: project.rewrittenName(String(form.values.to ?? 'converted')),
    });
    bench.run('Converting', async (task) => {
      const ran = await project.run<Converted>(task, invocation);
      show(
        bench.stage,
        table(
          'The maps',
          ['Map', 'What is lost'],
          ran.report.results.map((one) => [one.map, outcomeOf(one)]),
        ),
      );
      bench.offer(ran);
    });
  }
  convert();
  return bench.element;
}
