// The line under the top bar: whose art it is, and which of the visitor's files play no part.
import type { Project } from '../project/project';
import { artOf, inputOf, withRole, type Selection } from '../project/selection';
import { button, type Child } from './dom';

export type Reopen = (selection: Selection) => void;

const action = (label: string, onclick: () => void) => button(label, onclick, { class: 'quiet' });

function ofArt(project: Project, showFiles: () => void, reopen: Reopen): Child[] {
  const { selection, freeIwads } = project;
  const { iwad, palette } = project.openOptions('open');
  const input = inputOf(selection);
  if (selection.isSample) return ['A sample from Freedoom.', action('Open your own', showFiles)];
  if (project.isTiles) {
    const plain = palette
      ? []
      : ['With no palette, plain colours stand in for the pictures.', action('Add one', showFiles)];
    return [...plain, freeIwads.size > 0 && ' The converted WAD is made for Freedoom 2.'];
  }
  if (typeof iwad !== 'string')
    return freeIwads.size > 0
      ? ['You gave no IWAD for this game, so the art is Freedoom’s.', action('Add yours', showFiles)]
      : [];
  const own = selection.sorted.find(({ path }) => path === iwad);
  return [
    `The art is from ${iwad}${own && own.game !== input?.game ? ', though the maps seem to be for another game' : ''}.`,
    action('Change', showFiles),
    own && action('Open its maps', () => reopen({ ...selection, input: iwad, options: {} })),
  ];
}

function ofSettings({ settings: { file, missing }, settingsFailure }: Project): Child {
  if (settingsFailure !== undefined) return ` ${settingsFailure}; its settings are not used.`;
  return (
    file !== '' &&
    ` The options start from ${file}${missing.length > 0 ? `, but you have not brought its ${missing.join(', ')}` : ''}.`
  );
}

export function filesNote(project: Project, showFiles: () => void, reopen: Reopen): Child[] {
  const { selection } = project;
  // Those of a tile set are its own other files.
  const failed = project.isTiles ? [] : withRole(selection, 'other').filter(({ failure }) => failure !== null);
  const idle = withRole(selection, 'maps').filter(
    (file) => file.path !== selection.input && !artOf(selection).includes(file),
  );
  const [first, ...more] = [...idle, ...failed];
  const unused = first
    ? [` Not loaded: ${first.path}${more.length > 0 ? ` and ${more.length} more` : ''}.`, action('Files', showFiles)]
    : [];
  return [...ofArt(project, showFiles, reopen), ofSettings(project), ...unused];
}
