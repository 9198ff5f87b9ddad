// Which of the visitor's files is the input, and which go with it. The library says what each one is.
import type { DiskFile } from '../library/disk';
import { Failure } from '../library/failure';
import type { Task } from '../library/library';
import type { SortedFile, Values } from '../library/types';
import { newLibrary } from './project';
import { savedIwads, saveIwad } from './storage';

export interface Selection {
  files: DiskFile[];
  /** The files and folders at the top. */
  sorted: SortedFile[];
  input: string;
  /** Without one, the library finds Freedoom. */
  iwad?: string;
  /** The visitor's own choices among the library's options for opening. */
  options: Values;
  isSample?: boolean;
}

const topOf = (path: string) => path.replace(/\/.*/s, '');
export const withRole = ({ sorted }: Pick<Selection, 'sorted'>, ...roles: SortedFile['role'][]): SortedFile[] =>
  sorted.filter(({ role }) => roles.includes(role));
export const inputOf = (selection: Selection): SortedFile | undefined =>
  selection.sorted.find(({ path }) => path === selection.input);

async function sortFiles(files: DiskFile[], task: Task): Promise<SortedFile[]> {
  const library = newLibrary(files);
  try {
    const sorted = await library.call(task, 'sortFiles', [...new Set(files.map(({ path }) => topOf(path)))]);
    const inTileSets = files.filter(({ path }) =>
      withRole({ sorted }, 'tiles').some((set) => path.startsWith(`${set.path}/`)),
    );
    const inner = await library.call(
      task,
      'sortFiles',
      inTileSets.map(({ path }) => path),
    );
    return [...sorted, ...withRole({ sorted: inner }, 'palette')];
  } finally {
    library.stop();
  }
}

// A new file replaces one of its name.
function merged(earlier: Pick<Selection, 'files' | 'sorted'>, files: DiskFile[], sorted: SortedFile[]) {
  const isKept = ({ path }: { path: string }) => !sorted.some((file) => file.path === topOf(path));
  return { files: [...earlier.files.filter(isKept), ...files], sorted: [...earlier.sorted.filter(isKept), ...sorted] };
}

async function withSavedIwads(selection: Selection): Promise<Selection> {
  const saved = (await savedIwads()).filter(({ name }) => !selection.sorted.some(({ path }) => path === name));
  const game = inputOf(selection)?.role === 'maps' ? inputOf(selection)?.game : undefined;
  const sorted = [
    ...selection.sorted,
    ...saved.map(({ name, game }): SortedFile => ({ path: name, role: 'iwad', game, failure: null })),
  ];
  return {
    ...selection,
    files: [...selection.files, ...saved.map(({ name, blob }) => ({ path: name, blob }))],
    sorted,
    iwad: selection.iwad ?? withRole({ sorted }, 'iwad').find((iwad) => iwad.game === game)?.path,
  };
}

/** Other maps start afresh. Art, an IWAD or a new save of the same maps joins `earlier`. */
export async function select(files: DiskFile[], earlier: Selection | undefined, task: Task): Promise<Selection> {
  const sorted = await sortFiles(files, task);
  const [maps] = withRole({ sorted }, 'maps', 'tiles');
  const iwads = withRole({ sorted }, 'iwad');
  for (const { path, game } of iwads) {
    const blob = files.find((file) => file.path === path)?.blob;
    if (blob) await saveIwad({ name: path, game: game ?? '', blob });
  }
  const iwad = (iwads.find(({ game }) => game === maps?.game) ?? iwads[0])?.path;
  const isUseful = sorted.some(({ role }) => role !== 'other');
  const takesArt = earlier && !earlier.isSample && (iwad === undefined || inputOf(earlier)?.role === 'maps');
  if (earlier && (maps ? maps.path === earlier.input : takesArt && isUseful)) {
    return { ...earlier, ...merged(earlier, files, sorted), iwad: iwad ?? earlier.iwad, isSample: false };
  }
  // Opening a file that has no maps gives the library's own words for that.
  const input = maps?.path ?? iwad ?? withRole({ sorted }, 'art')[0]?.path;
  if (input === undefined) {
    throw new Failure(
      sorted
        .map(({ path, failure }) => failure ?? `${path}: holds no maps`)
        .slice(0, 5)
        .join('\n'),
    );
  }
  return withSavedIwads({ files, sorted, input, iwad: maps && iwad, options: {} });
}

/** The flags that name the other files. */
export function openOptions(selection: Selection): Values {
  const role = inputOf(selection)?.role;
  if (role === 'tiles') return { ...selection.options, palette: withRole(selection, 'palette').at(-1)?.path };
  const art = withRole(selection, 'art').flatMap(({ path }) => (path === selection.input ? [] : path));
  return {
    ...selection.options,
    iwad: role === 'iwad' ? undefined : selection.iwad,
    file: art.length > 0 ? art : undefined,
  };
}
