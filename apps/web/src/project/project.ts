// What is open, and the commands that run on it.
import { declared, type OptionNames } from '../../generated/options';
import type { DiskFile, FreeIwad } from '../library/disk';
import { Failure } from '../library/failure';
import { Library, type Task } from '../library/library';
import type { Plan } from '../library/outline';
import type { MapInfo, NamedBytes, Report, Settings, Value, Values } from '../library/types';
import type { LibraryCalls, MapSource } from '../library/worker';
import { inputOf, openOptions, type Selection } from './selection';

export type CommandName = Exclude<keyof OptionNames, 'open' | 'build_nodes'>;
export type OptionsOf<Name extends keyof OptionNames> = Partial<Record<OptionNames[Name], Value>>;

export interface Invocation {
  command: CommandName;
  input: string;
  options: Values;
}

export interface Ran<Result> {
  report: Report<Result>;
  /** What to type for the same result. */
  invocation: Invocation;
  file?: File;
  /** What is in the file, if it is a ZIP that was to be unpacked. */
  entries: NamedBytes[];
  /** That the library took. */
  milliseconds: number;
}

export const newLibrary = (files: DiskFile[], onFreeIwad?: (name: FreeIwad) => void): Library<LibraryCalls> =>
  new Library(
    () => new Worker(new URL('../library/worker.ts', import.meta.url), { type: 'module' }),
    files,
    onFreeIwad,
  );

const safeName = (name: string) => name.replace(/[^\p{L}\p{N}_.-]+/gu, '_').replace(/^[.-]/, '_');

export class Project extends EventTarget {
  /** For what the visitor is waiting for. */
  readonly library: Library<LibraryCalls>;
  /** For what fills in meanwhile. */
  readonly background: Library<LibraryCalls>;
  readonly freeIwads = new Set<FreeIwad>();
  readonly isTiles: boolean;
  info: Report<MapInfo> = { status: 'done', results: [], text: '', diagnostics: [] };
  settings: Settings = { file: '', commands: {}, paths: {}, missing: [] };
  /** Why a cleave.toml could not be read. */
  settingsFailure?: string;
  /** Each form's values, for as long as this is open. */
  readonly chosen = new Map<string, Values>();
  private readonly known = new Map<string, unknown>();

  constructor(readonly selection: Selection) {
    super();
    this.library = newLibrary(this.files, this.useFreeIwad);
    this.background = newLibrary(this.files, this.useFreeIwad);
    this.isTiles = inputOf(selection)?.role === 'tiles';
  }

  static async open(selection: Selection, task: Task): Promise<Project> {
    const project = new Project(selection);
    try {
      await project.readSettings(task);
      project.info = (await project.run<MapInfo>(task, project.invocation('info', {}))).report;
      return project;
    } catch (thrown) {
      project.close();
      throw thrown;
    }
  }

  /** Without the IWADs that are remembered and not in use. */
  get files(): DiskFile[] {
    const { files, sorted, input, iwad } = this.selection;
    const unused = sorted.filter(({ role, path }) => role === 'iwad' && path !== input && path !== iwad);
    return files.filter((file) => !unused.some(({ path }) => path === file.path));
  }

  /** Of two with one name, the later, which engines play. */
  get maps(): MapInfo[] {
    return [...new Map(this.info.results.map((info) => [info.map, info])).values()];
  }

  get isFolder(): boolean {
    return !this.selection.files.some(({ path }) => path === this.selection.input);
  }

  readonly useFreeIwad = (name: FreeIwad): void => {
    this.freeIwads.add(name);
    this.dispatchEvent(new Event('art'));
  };

  close(): void {
    this.library.stop();
    this.background.stop();
  }

  /** castle-MAP01.glb, from "MAP01.glb". */
  outputName(ending: string): string {
    return safeName(`${this.selection.input.replace(/\.[^.]*$/, '')}-${ending}`);
  }

  /** For a rewritten input: one of the same kind, where the library writes that and a browser can save it. */
  rewrittenName(word: string): string {
    const extension = /\.[^.]*$/.exec(this.selection.input)?.[0] ?? '.wad';
    return this.outputName(word + (this.isTiles ? '.wad' : this.isFolder || /7/.test(extension) ? '.pk3' : extension));
  }

  source(map: string): MapSource {
    return { input: this.selection.input, open: this.openOptions('open'), map };
  }

  invocation<Name extends CommandName>(command: Name, options: OptionsOf<Name>): Invocation {
    return { command, input: this.selection.input, options: { ...options, ...this.openOptions(command) } };
  }

  /** Those that it has. */
  openOptions(command: keyof OptionNames): Values {
    const all = Object.entries(openOptions(this.selection, this.settings));
    return Object.fromEntries(all.filter(([name]) => declared[command].some((one) => one.name === name)));
  }

  /** Throws if the command failed, and has nothing to show. */
  async run<Result>(
    task: Task,
    given: Invocation,
    { unpacks = false, library = this.library } = {},
  ): Promise<Ran<Result>> {
    const { command, input, options } = this.asTyped(given);
    const { report, file, freeIwads, ...others } = await library.call(task, 'run', command, input, options, unpacks);
    const errors = report.diagnostics.filter(({ kind }) => kind === 'error');
    if (errors[0] && (options.output === undefined ? report.results.length === 0 : !file)) {
      throw Failure.of({
        ...errors[0],
        text: errors
          .slice(0, 5)
          .map(({ text }) => text)
          .join('\n'),
      });
    }
    // The page names the visitor's other files to every command, and that one has no use for some is no news.
    const idle = report.diagnostics.filter(
      ({ code, option }) => code === 'idle-option' && option in this.openOptions(command),
    );
    const needless = Object.fromEntries(idle.map(({ option }) => [option, undefined]));
    const invocation = { ...given, options: { ...this.asTyped(given, freeIwads).options, ...needless } };
    const diagnostics = report.diagnostics.filter((one) => !idle.includes(one));
    return { report: { ...report, diagnostics } as Report<Result>, invocation, file, ...others };
  }

  /** With the flags that pin down what the visitor's own machine might do otherwise. `found` is what the search opened. */
  asTyped(given: Invocation, found: FreeIwad[] = []): Invocation {
    const takesIwad = declared[given.command].some(({ name }) => name === 'iwad');
    const iwad = given.options.iwad ?? (takesIwad && found.length === 1 ? found[0] : undefined);
    // The forms have what a cleave.toml sets, and the visitor may have changed it.
    const hasSettings = this.settings.file !== '' || this.settingsFailure !== undefined;
    return { ...given, options: { ...given.options, 'no-settings': hasSettings, iwad } };
  }

  plan(task: Task, map: string, library = this.library): Promise<Plan> {
    return this.remembered(['plan', map], () => library.call(task, 'plan', this.source(map)));
  }

  /** For the address, so that a link to the sample opens it. */
  get sampleParameter(): { sample?: string } {
    return { sample: this.selection.isSample ? '1' : undefined };
  }

  /** For small results, so that Back is instant. */
  async remembered<Result>(key: unknown, make: () => Promise<Result>): Promise<Result> {
    const text = JSON.stringify(key);
    if (!this.known.has(text)) this.known.set(text, await make());
    return this.known.get(text) as Result;
  }

  private async readSettings(task: Task): Promise<void> {
    try {
      this.settings = await this.library.call(task, 'settings', this.selection.input);
    } catch (thrown) {
      if (task.signal.aborted || Failure.from(thrown).needsRestart) throw thrown;
      this.settingsFailure = Failure.from(thrown).message;
    }
  }
}
