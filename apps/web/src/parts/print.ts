// A watertight solid, for a 3D printer.
import { Preview } from '../preview/preview';
import { figures, show } from '../ui/dom';
import { figure, millimetres } from '../ui/words';
import { Workbench, type Place } from '../ui/workbench';
import { meshGroups } from './mesh-groups';

interface Solid {
  width_mm: number;
  depth_mm: number;
  height_mm: number;
  volume_mm3: number;
}

export function printPart(place: Place): HTMLElement {
  const { project, map, until } = place;
  const bench = new Workbench(place, 'Print', 'One watertight solid that a 3D printer makes without supports.');
  const preview = new Preview(`Solid of ${map}`, until);
  const form = bench.options({
    command: 'mesh',
    key: 'print',
    group: meshGroups.solids,
    only: { format: ['stl', '3mf'] },
    onChange: make,
  });
  bench.stage.append(preview.element);

  function make() {
    const { format = 'stl', ...others } = form.values;
    const invocation = project.invocation('mesh', {
      map,
      ...others,
      output: project.outputName(`${map}.${String(format)}`),
    });
    bench.run('Making the solid', async (task) => {
      const ran = await project.run<Solid>(task, invocation);
      await preview.show(ran.file, task.signal);
      const [solid] = ran.report.results;
      show(
        bench.summary,
        solid &&
          figures({
            Size: millimetres(solid.width_mm, solid.depth_mm, solid.height_mm),
            Volume: `${figure(solid.volume_mm3 / 1000, 1)} cm³`,
          }),
      );
      bench.offer(ran);
    });
  }
  make();
  return bench.element;
}
