// The first screen.
import { button, h } from './dom';
import { icon, type IconName } from './icons';

export interface Openers {
  files: () => void;
  folder: () => void;
  sample: () => void;
  settings: () => void;
}

const OFFERS: [IconName, string, string][] = [
  ['maps', 'Maps', 'Plans and heat maps of every level.'],
  ['walk', 'Walk', 'Through its doors and up its lifts.'],
  ['check', 'Check', 'Find the errors, see them, and mend them.'],
  ['nodes', 'Nodes', 'Build the BSP tree, and watch it grow.'],
  ['model', 'Model', 'A textured GLB or OBJ for your scene.'],
  ['print', 'Print', 'A solid for your 3D printer.'],
  ['laser', 'Laser', 'Plywood layers to cut, with a guide.'],
];

export function welcome(open: Openers): HTMLElement {
  const offers = OFFERS.map(([name, title, words]) => h('li', {}, icon(name), h('h2', {}, title), h('p', {}, words)));
  return h(
    'div',
    { class: 'welcome' },
    h('h1', { tabindex: -1 }, 'Turn a Doom level into nodes, models and things you can hold'),
    h(
      'div',
      { class: 'drop' },
      h('p', { class: 'lead' }, 'Drop a WAD, PK3, ZIP, folder or tile set here'),
      h(
        'p',
        { class: 'help' },
        'With your IWAD and texture files, if you have them. Your files never leave this browser.',
      ),
      h(
        'div',
        { class: 'row' },
        button('Open the sample', open.sample, { class: 'primary' }),
        button('Choose files', open.files),
        button('Choose a folder', open.folder),
      ),
    ),
    h('ul', { class: 'offers' }, ...offers),
    h(
      'footer',
      {},
      'cleave is free software. The sample, and the art when you have no IWAD, are Freedoom’s. ',
      h('a', { href: 'licences.txt', target: '_blank' }, 'Licences'),
      ' · ',
      button('What this browser remembers', open.settings, { class: 'quiet' }),
    ),
  );
}
