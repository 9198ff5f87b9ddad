// A form that is made from the library's declaration of a command's options. The library validates the values.
import { declared, type OptionNames } from '../../generated/options';
import type { Declared, Value, Values } from '../library/types';
import { savedOptions, saveOptions } from '../project/storage';
import { button, choice, h, show } from './dom';
import { titleOf } from './words';

// The page sets these itself, from the files and the map that are open.
const SET_BY_PAGE = ['map', 'game', 'output', 'settings', 'no-settings', 'to-memory', 'no-iwad-search'];
// These suit one map only, so they are not remembered.
const OF_ONE_MAP = ['crop', 'heights', 'at'];

export interface FormSettings<Name extends keyof OptionNames> {
  command: Name;
  /** What it is remembered under. */
  key: string;
  without?: OptionNames[Name][];
  /** Or else just these, none of them folded away. */
  just?: OptionNames[Name][];
  /** Of the groups, only this; the options in none are always there. */
  group?: string;
  /** The choices of an option, where a part offers only some. The first is then the default. */
  only?: Partial<Record<OptionNames[Name], string[]>>;
  onChange: (name?: string) => void;
}

let madeIds = 0;

export class OptionsForm<Name extends keyof OptionNames> {
  readonly element = h('form', { class: 'options', onsubmit: (event: Event) => event.preventDefault() });
  private readonly options: Declared[];
  private readonly controls = new Map<string, HTMLInputElement | HTMLSelectElement>();
  private readonly reset: HTMLButtonElement;
  private readonly summary = h('summary');
  private given: Values = {};

  constructor(private readonly settings: FormSettings<Name>) {
    const { command, key, without = [], just, group = '' } = settings;
    const only: Partial<Record<string, string[]>> = settings.only ?? {};
    const hidden = new Set<string>([...SET_BY_PAGE, ...without]);
    this.options = declared[command]
      .filter((one) => !hidden.has(one.name) && !one.is_input && (one.group === '' || one.group === group))
      .flatMap((one) => (!just ? one : just.some((name) => name === one.name) ? { ...one, is_common: true } : []))
      .map((one) =>
        only[one.name]
          ? { ...one, choices: only[one.name], default: only[one.name]?.[0] ?? '', is_common: true, help: '' }
          : one,
      );
    const saved = savedOptions(key);
    for (const { name, choices } of this.options) {
      const value = saved[name];
      if (value !== undefined && (!choices || choices.includes(String(value)))) this.given[name] = value;
    }
    this.reset = button('Reset the options', () => this.change({}), { class: 'quiet' });
    const fields = (areCommon: boolean) =>
      this.options.filter((one) => one.is_common === areCommon).map((one) => this.field(one));
    const others = fields(false);
    show(this.element, ...fields(true), others.length > 0 && h('details', {}, this.summary, ...others), this.reset);
    this.refresh();
  }

  /** Only those that differ from their defaults. */
  get values(): Partial<Record<OptionNames[Name], Value>> {
    return this.given;
  }

  /** As though the visitor had set them; undefined is the default. */
  set(values: Partial<Record<OptionNames[Name], Value>>, name?: string): void {
    this.change({ ...this.given, ...values }, name);
  }

  /** Shows which one the library refused. */
  markFault(name?: string): void {
    for (const [own, control] of this.controls) {
      control.setAttribute('aria-invalid', String(own === name));
      if (own === name) control.closest('details')?.setAttribute('open', '');
    }
  }

  private change(values: Values, name?: string): void {
    const differs = (one: Declared) => ![undefined, false, '', one.default].includes(values[one.name] as string);
    const kept = this.options.filter(differs).map((one): [string, Value | undefined] => [one.name, values[one.name]]);
    this.given = Object.fromEntries(kept);
    saveOptions(this.settings.key, Object.fromEntries(kept.filter(([own]) => !OF_ONE_MAP.includes(own))));
    this.refresh();
    this.settings.onChange(name);
  }

  private refresh(): void {
    for (const { name, type, default: usual } of this.options) {
      const control = this.controls.get(name);
      if (control instanceof HTMLSelectElement) control.value = String(this.given[name] ?? usual);
      else if (control && type === 'flag') control.checked = this.given[name] === true;
      else if (control) control.value = String(this.given[name] ?? '');
    }
    const folded = this.options.filter(({ name, is_common }) => !is_common && name in this.given).length;
    this.summary.textContent = folded > 0 ? `More options (${folded} changed)` : 'More options';
    this.reset.hidden = Object.keys(this.given).length === 0;
  }

  private field(option: Declared): HTMLElement {
    const id = `option-${++madeIds}`;
    const control = this.control(option, { id, name: option.name, 'aria-describedby': `${id}-help` });
    this.controls.set(option.name, control);
    const unit = option.placeholder === 'MM' ? ' (mm)' : '';
    const label = h('label', { for: id }, titleOf(option.name) + unit);
    return h('div', { class: 'field' }, label, control, h('p', { id: `${id}-help`, class: 'help' }, option.help));
  }

  private control(option: Declared, attributes: Record<string, string>): HTMLInputElement | HTMLSelectElement {
    const set = (value: Value) => this.change({ ...this.given, [option.name]: value }, option.name);
    if (option.choices) {
      const words = option.choices.map((word): [string, string] => [word, word]);
      return choice(option.default === '' ? [['', 'default'], ...words] : words, option.default, set, attributes);
    }
    const input = h('input', { ...attributes, autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' });
    if (option.type === 'flag') input.type = 'checkbox';
    else input.placeholder = option.default || (option.range ? 'auto' : option.placeholder);
    // As text, so that a typing mistake gets the library's message and is not taken for nothing.
    if (option.range && option.range[0] >= 0) input.inputMode = 'decimal';
    input.onchange = () => set(option.type === 'flag' ? input.checked : input.value.trim());
    return input;
  }
}
