// A form that is made from the library's declaration of a command's options. The library validates the values.
import type { OptionNames } from '../../generated/options';
import type { Declared, Value, Values } from '../library/types';
import type { Choices } from '../project/choices';
import type { OptionsOf } from '../project/project';
import { button, choice, h, show } from './dom';
import { titleOf } from './words';

let madeIds = 0;

export class OptionsForm<Name extends keyof OptionNames> {
  readonly element = h('form', { class: 'options', onsubmit: (event: Event) => event.preventDefault() });
  private readonly controls = new Map<string, HTMLInputElement | HTMLSelectElement>();
  private readonly resetter = this.resetButton();
  private readonly summary = h('summary');

  /** `onChange` is told which one the visitor changed. */
  constructor(
    readonly choices: Choices<Name>,
    private readonly onChange: (name?: string) => void,
  ) {
    const fields = (areCommon: boolean) =>
      choices.options.filter((one) => one.is_common === areCommon).map((one) => this.field(one));
    const others = fields(false);
    this.resetter.className = 'quiet';
    show(this.element, ...fields(true), others.length > 0 && h('details', {}, this.summary, ...others), this.resetter);
    this.refresh();
  }

  get values(): OptionsOf<Name> {
    return this.choices.values;
  }

  /** As though the visitor had set them; undefined is the default. */
  set(values: OptionsOf<Name>, name?: string): void {
    this.change(values, name);
  }

  resetButton(): HTMLButtonElement {
    return button('Reset the options', () => {
      this.change(Object.fromEntries(this.choices.options.map(({ name }) => [name, undefined])));
      this.element.querySelector<HTMLElement>('select, input, summary')?.focus({ preventScroll: true });
    });
  }

  /** Shows which one the library refused. */
  markFault(name?: string): void {
    for (const [own, control] of this.controls) {
      control.setAttribute('aria-invalid', String(own === name));
      if (own === name) control.closest('details')?.setAttribute('open', '');
    }
  }

  private change(values: Values, name?: string): void {
    this.choices.set(values);
    this.refresh();
    this.onChange(name);
  }

  private refresh(): void {
    const { options, values } = this.choices;
    for (const { name, type, default: usual } of options) {
      const control = this.controls.get(name);
      if (control instanceof HTMLSelectElement) control.value = String(values[name] ?? usual);
      else if (control && type === 'flag') control.checked = values[name] === true;
      else if (control) control.value = String(values[name] ?? '');
    }
    const folded = options.filter(({ name, is_common }) => !is_common && name in values).length;
    this.summary.textContent = folded > 0 ? `More options (${folded} changed)` : 'More options';
    this.resetter.hidden = Object.keys(values).length === 0;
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
    const set = (value: Value) => this.change({ [option.name]: value }, option.name);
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
