// The options that the visitor has chosen for one part. They start from those that the browser remembers, and from a
// cleave.toml, which wins.
import { declared, type OptionNames } from '../../generated/options';
import type { Declared, Values } from '../library/types';
import type { OptionsOf, Project } from './project';
import { savedOptions, saveOptions } from './storage';

// The page sets these itself, from the files and the map that are open.
const SET_BY_PAGE = ['map', 'game', 'output', 'settings', 'no-settings', 'to-memory', 'no-iwad-search'];
// These suit one map only.
const OF_ONE_MAP = ['crop', 'heights'];

export interface Offered<Name extends keyof OptionNames> {
  command: Name;
  /** What they are kept under. Parts with one key share the options that they both have. */
  key: string;
  without?: OptionNames[Name][];
  /** Or else just these, none of them folded away. */
  just?: OptionNames[Name][];
  /** Of the groups, only this; the options in none are always there. */
  group?: string;
  /** The choices of an option, where a part offers only some. The first is then the default. */
  only?: Partial<Record<OptionNames[Name], string[]>>;
}

function optionsOf<Name extends keyof OptionNames>({
  command,
  without = [],
  just,
  group = '',
  only,
}: Offered<Name>): Declared[] {
  const hidden = new Set<string>([...SET_BY_PAGE, ...without]);
  return declared[command].flatMap((one) => {
    const choices = only?.[one.name as OptionNames[Name]];
    if (hidden.has(one.name) || one.is_input || ![group, ''].includes(one.group)) return [];
    if (just) return just.some((name) => name === one.name) ? { ...one, is_common: true } : [];
    return choices ? { ...one, choices, default: choices[0] ?? '', is_common: true, help: '' } : one;
  });
}

const those = (values: Values, isWanted: (name: string) => boolean): Values =>
  Object.fromEntries(Object.entries(values).filter(([name]) => isWanted(name)));

export class Choices<Name extends keyof OptionNames> {
  readonly options: Declared[];
  private readonly key: string;
  private readonly keyOfMap: string;
  private readonly ofSettings: Values;

  constructor(
    private readonly project: Project,
    map: string,
    offered: Offered<Name>,
  ) {
    this.options = optionsOf(offered);
    this.key = offered.key;
    this.keyOfMap = `${offered.key} ${map}`;
    this.ofSettings = project.settings.commands[offered.command === 'build_nodes' ? 'nodes' : offered.command] ?? {};
    if (!project.chosen.has(this.key)) project.chosen.set(this.key, { ...savedOptions(this.key), ...this.ofSettings });
  }

  /** Only those that differ from their defaults. */
  get values(): OptionsOf<Name> & Values {
    const { chosen } = this.project;
    const all = { ...chosen.get(this.key), ...chosen.get(this.keyOfMap) };
    const isSet = ({ name, choices, default: usual }: Declared) =>
      ![undefined, false, '', usual].includes(all[name] as string) && (!choices || choices.includes(String(all[name])));
    return those(all, (name) => this.options.some((one) => one.name === name && isSet(one)));
  }

  /** Undefined is the default. */
  set(changes: Values): void {
    const { chosen } = this.project;
    for (const key of [this.key, this.keyOfMap]) {
      const own = those(changes, (name) => OF_ONE_MAP.includes(name) === (key === this.keyOfMap));
      chosen.set(key, { ...chosen.get(key), ...own });
    }
  }

  /** For the next visit, once the library has taken them. What a project sets is its own. */
  remember(): void {
    const all = this.project.chosen.get(this.key) ?? {};
    const own = those(all, (name) => !(name in this.ofSettings));
    if (Object.keys(own).length > 0) saveOptions(this.key, { ...savedOptions(this.key), ...own });
  }
}
