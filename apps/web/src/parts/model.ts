// A textured model, for an artist.
import { Preview } from '../preview/preview';
import { figures, show } from '../ui/dom';
import { figure } from '../ui/words';
import { Workbench, type Place } from '../ui/workbench';
import { meshGroups } from './mesh-groups';

export function modelPart(place: Place): HTMLElement {
  const { project, map, until } = place;
  const bench = new Workbench(place, 'Model', 'Textured and lit as in the game, for Blender, Godot or the web.');
  const preview = new Preview(`Model of ${map}`, until);
  const form = bench.options({
    command: 'mesh',
    key: 'model',
    group: meshGroups.scenes,
    only: { format: ['glb', 'obj'] },
    onChange: make,
  });
  // The game's light is made for rooms seen from within, and from afar it looks black.
  preview.addSlider('Brighten the preview', 0.7, (share) => ({ exposure: 16 ** share }));
  bench.stage.append(preview.element);

  function make() {
    // An OBJ is several files.
    const output = project.outputName(`${map}.${form.values.format === 'obj' ? 'zip' : 'glb'}`);
    const invocation = project.invocation('mesh', { map, ...form.values, output });
    bench.run('Making the model', async (task) => {
      const ran = await project.run<{ triangles: number; materials: number }>(task, invocation);
      await preview.show(ran.file, task.signal);
      const [model] = ran.report.results;
      show(bench.summary, model && figures({ Triangles: figure(model.triangles), Materials: figure(model.materials) }));
      bench.offer(ran);
    });
  }
  make();
  return bench.element;
}
