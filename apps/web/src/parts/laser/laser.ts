// A stack of laser-cut layers, for a maker.
import type { NamedBytes } from '../../library/types';
import { Preview } from '../../preview/preview';
import { figures, h, show, urlOf } from '../../ui/dom';
import { counted, figure, millimetres } from '../../ui/words';
import { Workbench, type Place } from '../../ui/workbench';
import { Histogram, type Floor } from './histogram';

interface Stack {
  layers: number;
  pieces: number;
  sheets: number;
  width: number;
  depth: number;
  height: number;
  floors: Floor[];
  band_tops: number[];
}

// In bytes. A browser reads an SVG on the page's own thread.
const MOST_SHOWN = 500_000;

// A cutter wants hairlines, which a screen does not show.
function sheetPicture({ bytes }: NamedBytes, index: number, until: AbortSignal): HTMLElement {
  const thicker = '<style>*{vector-effect:non-scaling-stroke;stroke-width:.7px}</style></svg>';
  const picture = new Blob([new TextDecoder().decode(bytes).replace('</svg>', thicker)], { type: 'image/svg+xml' });
  const name = `Sheet ${index + 1}`;
  return h('li', {}, h('img', { src: urlOf(picture, until), alt: `The parts on sheet ${index + 1}` }), name);
}

export function laserPart(place: Place): HTMLElement {
  const { project, map, until } = place;
  const bench = new Workbench(place, 'Laser', 'Layers of plywood to cut and glue. The ZIP has the sheets and a guide.');
  const preview = new Preview(`Stack of ${map}`, until);
  const sheets = h('ul', { class: 'sheets', 'aria-label': 'Sheets', tabindex: 0 });
  // The bands are either given or chosen.
  const form = bench.options({
    command: 'laser',
    key: 'laser',
    onChange: (name) => {
      if (name === 'heights' && (form.values.layers ?? form.values.bands))
        form.set({ layers: undefined, bands: undefined });
      else if ((name === 'layers' || name === 'bands') && form.values.heights) form.set({ heights: undefined });
      else make();
    },
  });
  const histogram = new Histogram((tops) => form.set({ heights: tops.join(',') }, 'heights'));
  preview.addSlider('Take apart', 0, (apart) => ({ apart }));
  // The panel is out of sight on a phone while the bands are dragged.
  const tally = h('p', { class: 'tally', role: 'status' });
  bench.stage.append(preview.element, tally);
  bench.below.append(histogram.element, sheets);

  function make() {
    const invocation = project.invocation('laser', {
      map,
      ...form.values,
      output: project.outputName(`${map}-laser.zip`),
    });
    bench.run('Making layers and sheets', async (task) => {
      const ran = await project.run<Stack>(task, invocation, { unpacks: true });
      const model = ran.entries.find(({ name }) => name === 'preview.glb');
      await preview.show(model && new File([model.bytes], model.name), task.signal);
      const [stack] = ran.report.results;
      if (!stack) return;
      tally.textContent = `${counted(stack.pieces, 'part')}, ${counted(stack.sheets, 'sheet')}`;
      histogram.show(stack.floors, stack.band_tops);
      let room = MOST_SHOWN;
      const drawn = ran.entries.filter(
        ({ name, bytes }) => /^sheet-\d+\.svg$/.test(name) && (room -= bytes.length) > 0,
      );
      const rest =
        drawn.length < stack.sheets &&
        h('li', {}, `The ZIP has ${counted(stack.sheets - drawn.length, 'sheet')} too intricate to show here.`);
      show(sheets, ...drawn.map((sheet, index) => sheetPicture(sheet, index, task.signal)), rest);
      show(
        bench.summary,
        figures({
          Parts: figure(stack.pieces),
          Layers: figure(stack.layers),
          Sheets: figure(stack.sheets),
          Size: millimetres(stack.width, stack.depth, stack.height),
        }),
      );
      bench.offer(ran);
    });
  }
  make();
  return bench.element;
}
