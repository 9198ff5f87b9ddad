// Which of the visitor's files is the input, and which go with it. The library says what each one is.
import type { DiskFile } from '../library/disk';
import { Failure } from '../library/failure';
import type { Task } from '../library/library';
import type { Settings, SortedFile, Values } from '../library/types';
import { newLibrary } from './project';
import { savedIwads, saveIwad } from './storage';

export interface Selection {
  files: DiskFile[];
  /** The files and folders at the top. */
  sorted: SortedFile[];
  input: string;
  /** Without one, the library finds Freedoom. */
  iwad?: string;
  /** Files that have maps, and are wanted for their art. */
  moreArt: string[];
  /** The visitor's own choices among the library's options for opening. */
  options: Values;
  isSample?: boolean;
}

const topOf = (path: string) => path.replace(/\/.*/s, '');
export const withRole = ({ sorted }: Pick<Selection, 'sorted'>, ...roles: SortedFile['role'][]): SortedFile[] =>
  sorted.filter(({ role }) => roles.includes(role));
export const inputOf = (selection: Selection): SortedFile | undefined =>
  selection.sorted.find(({ path }) => path === selection.input);

// What lies directly in a folder may be a palette for its tile set, or show that it is no mod but a place to keep WADs.
async function sortFiles(given: DiskFile[], task: Task): Promise<Pick<Selection, 'files' | 'sorted'>> {
  const library = newLibrary(given);
  let sorted, inner;
  try {
    sorted = await library.call(task, 'sortFiles', [...new Set(given.map(({ path }) => topOf(path)))]);
    inner = await library.call(
      task,
      'sortFiles',
      given.flatMap(({ path }) => (path.split('/').length === 2 ? path : [])),
    );
  } finally {
    library.stop();
  }
  const isStore = sorted.length === 1 && withRole({ sorted: inner }, 'iwad').length > 0;
  if (isStore)
    return sortFiles(
      given.map(({ path, blob }) => ({ path: path.slice(topOf(path).length + 1), blob })),
      task,
    );
  const hasTiles = withRole({ sorted }, 'tiles').length > 0;
  return { files: given, sorted: [...sorted, ...(hasTiles ? withRole({ sorted: inner }, 'palette') : [])] };
}

// A new file replaces one of its name, and comes after the others.
function joined(earlier: Selection, { files, sorted }: Pick<Selection, 'files' | 'sorted'>): Selection {
  const isKept = ({ path }: { path: string }) => !sorted.some((file) => file.path === topOf(path));
  return {
    ...earlier,
    files: [...earlier.files.filter(isKept), ...files],
    sorted: [...earlier.sorted.filter(isKept), ...sorted],
  };
}

async function withSavedIwads(selection: Selection): Promise<Selection> {
  const saved = (await savedIwads()).filter(({ name }) => !selection.sorted.some(({ path }) => path === name));
  return {
    ...selection,
    files: [...selection.files, ...saved.map(({ name, blob }) => ({ path: name, blob }))],
    sorted: [
      ...selection.sorted,
      ...saved.map(({ name, game }): SortedFile => ({ path: name, role: 'iwad', game, failure: null })),
    ],
  };
}

// One for the maps' game, the newest first. Failing that, one that came just now: the game may have been guessed wrong.
function withBestIwad(selection: Selection, dropped: SortedFile[]): Selection {
  const input = inputOf(selection);
  if (input?.role !== 'maps') return selection;
  const known = withRole(selection, 'iwad');
  const all = [...dropped, ...known.filter(({ path }) => path === selection.iwad), ...known];
  return { ...selection, iwad: (all.find(({ game }) => game === input.game) ?? dropped[0])?.path ?? selection.iwad };
}

/** Other maps start afresh. Art, an IWAD or a new save of the same maps joins `earlier`. */
export async function select(given: DiskFile[], earlier: Selection | undefined, task: Task): Promise<Selection> {
  const found = await sortFiles(given, task);
  const [maps] = withRole(found, 'maps', 'tiles');
  const iwads = withRole(found, 'iwad');
  for (const { path, game } of iwads) {
    const blob = found.files.find((file) => file.path === path)?.blob;
    if (blob) await saveIwad({ name: path, game: game ?? '', blob });
  }
  const takesIwad = earlier && !earlier.isSample && inputOf(earlier)?.role === 'maps';
  const isExtra = iwads.length > 0 ? takesIwad : found.sorted.some(({ role }) => role !== 'other');
  if (earlier && (maps ? maps.path === earlier.input : isExtra)) {
    const selection = { ...joined(earlier, found), isSample: false };
    return iwads.length > 0 ? withBestIwad(selection, iwads) : selection;
  }
  // Opening a file that has no maps gives the library's own words for that.
  const input = (maps ?? iwads[0] ?? withRole(found, 'art')[0])?.path;
  if (input === undefined) {
    const reasons = found.sorted.map(({ path, failure }) => failure ?? `${path}: holds no maps`);
    throw new Failure(reasons.slice(0, 5).join('\n'));
  }
  return withBestIwad(await withSavedIwads({ ...found, input, moreArt: [], options: {} }), iwads);
}

/** In load order. */
export const artOf = (selection: Selection): SortedFile[] =>
  selection.sorted.filter(
    ({ path, role }) => path !== selection.input && (role === 'art' || selection.moreArt.includes(path)),
  );

/** The flags that name the other files, after those of a cleave.toml. */
export function openOptions(selection: Selection, { paths, commands }: Settings): Values {
  const role = inputOf(selection)?.role;
  const common = { game: commands.info?.game, ...selection.options, baseline: paths.baseline?.[0] };
  if (role === 'tiles')
    return { ...common, palette: withRole(selection, 'palette').at(-1)?.path ?? paths.palette?.[0] };
  const art = [...new Set([...(paths.file ?? []), ...artOf(selection).map(({ path }) => path)])];
  return {
    ...common,
    iwad: role === 'iwad' ? undefined : (selection.iwad ?? paths.iwad?.[0]),
    file: art.length > 0 ? art : undefined,
  };
}
