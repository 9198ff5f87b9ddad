// The viewer, in the page.
import type { FreeIwad } from '../../library/disk';
import { Library, type Task } from '../../library/library';
import { savedText, saveText } from '../../project/storage';
import { button, h, save, show, sizeInPixels } from '../../ui/dom';
import { amendRoute, link } from '../../ui/route';
import { figure } from '../../ui/words';
import { Workbench, type Place } from '../../ui/workbench';
import { Input } from './input';
import { touchControls } from './touch';
import type { FrameOutput, WalkCalls } from './worker';

const SETTINGS = 'view.cfg';
const BUTTONS = {
  Automap: 'Tab',
  'Fly or walk': 'KeyF',
  'Back to the start': 'Home',
  Menu: 'Escape',
  'All keys': 'F1',
  Screenshot: 'F12',
};
const KEYS = 'W, A, S and D walk, and the arrows turn. E opens doors, and M is the automap.';

export function walkPart(place: Place): HTMLElement {
  const { project, parameters } = place;
  const bench = new Workbench(place, 'Walk', 'Doors, lifts, keys and teleports work. The monsters stand still.');
  const form = bench.options({
    command: 'view',
    key: 'walk',
    just: ['skill', 'things', 'lighting', 'fly'],
    onChange: enter,
  });
  const position = h('p', { class: 'position' });
  const spoken = h('p', { class: 'unseen', role: 'status' });
  const warnings = h('ul', { class: 'diagnostics' });
  let { map } = place;
  let { at } = parameters;
  let input: Input | undefined;
  let freeIwads: FreeIwad[] = [];

  const invocation = () => project.invocation('view', { map, at, ...form.values });
  const showCommand = () => bench.showCommand(project.asTyped(invocation(), freeIwads));

  function setFullscreen(isWanted: boolean) {
    if (isWanted === (document.fullscreenElement !== null) || !document.fullscreenEnabled) return;
    // Refused unless the visitor has just pressed something.
    (isWanted ? bench.stage.requestFullscreen() : document.exitFullscreen()).catch(() => undefined);
  }

  function apply(output: FrameOutput, own: Input) {
    own.looks = output.captures_mouse;
    bench.stage.classList.toggle('has-mouse', own.hasMouse);
    if (own.hasMouse && !own.looks) document.exitPointerLock();
    if (output.saved_settings !== undefined) saveText(SETTINGS, output.saved_settings);
    if (output.fullscreen !== undefined) setFullscreen(output.fullscreen);
    if (output.quits) location.hash = link('maps');
    warnings.append(...output.warnings.map((text) => h('li', { class: 'warning' }, text)));
    for (const { event, text, on, x, y = 0, degrees = 0, sector, map: entered = map } of output.events) {
      if (x !== undefined)
        position.textContent = `${entered} at ${Math.round(x)}, ${Math.round(y)}${sector === undefined ? '' : `, in sector ${figure(sector)}`}`;
      if (event === 'message') spoken.textContent = text ?? '';
      if (event === 'automap' || event === 'menu') bench.stage.classList.toggle(`in-${event}`, on);
      // So that Back, or another option, returns to this place.
      if (x === undefined || (entered === map && event !== 'stopped')) continue;
      [map, at] = [entered, [x, y, degrees].map(Math.round).join(',')];
      amendRoute({ map, at });
      showCommand();
    }
  }

  async function start(task: Task) {
    // A canvas that a Worker has had cannot be given to another.
    const canvas = h('canvas', { tabindex: 0, role: 'application', 'aria-label': `The view. ${KEYS}` });
    const own = (input = new Input(canvas));
    const library = new Library<WalkCalls>(
      () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
      project.files,
      project.useFreeIwad,
    );
    task.signal.addEventListener('abort', () => library.stop());
    bench.stage.className = 'stage walk';
    show(
      bench.stage,
      canvas,
      touchControls(canvas, own),
      h('p', { class: 'hint' }, 'Click to look around with the mouse. Esc lets it go.'),
    );
    show(warnings);
    const { input: file, options } = invocation();
    await library.call(task, 'attach', canvas.transferControlToOffscreen());
    freeIwads = await library.call(task, 'enter', file, options, savedText(SETTINGS));
    showCommand();

    const frame = async () => {
      const given = {
        seconds: performance.now() / 1000,
        size: sizeInPixels(canvas),
        is_fullscreen: document.fullscreenElement !== null,
        events: own.take(),
      };
      const output = await library.call(task, 'frame', given);
      if (output.screenshot) save(new File([output.screenshot.bytes], output.screenshot.name));
      apply(output, own);
    };
    // The first asks for the level, and the second shows it.
    await frame();
    await frame();
    if (document.activeElement?.closest('form') === null) canvas.focus({ preventScroll: true });
    void (async () => {
      for (;;) await frame();
    })().catch((thrown: unknown) => {
      if (!task.signal.aborted) bench.job.fail(thrown, enter);
    });
  }

  function enter() {
    bench.run('Loading the level', start);
  }

  const press = (code: string) => () => {
    input?.tap(code);
    bench.stage.querySelector('canvas')?.focus({ preventScroll: true });
  };
  const buttons = Object.entries(BUTTONS).map(([label, code]) => button(label, press(code)));
  bench.below.append(
    h('div', { class: 'row' }, ...buttons, document.fullscreenEnabled && button('Full screen', press('F11'))),
  );
  show(bench.summary, position, h('p', { class: 'help keyboard' }, KEYS), warnings, spoken);
  enter();
  return bench.element;
}
