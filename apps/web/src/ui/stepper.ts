// A slider between Previous and Next.
import { button, clamp, h } from './dom';
import { icon } from './icons';
import { figure } from './words';

export class Stepper {
  readonly element: HTMLElement;
  private readonly slider: HTMLInputElement;
  private readonly words = h('span', { class: 'count' });

  constructor(
    private readonly noun: string,
    onStep: (step: number) => void,
  ) {
    this.slider = h('input', {
      type: 'range',
      min: 0,
      'aria-label': noun,
      oninput: () => onStep(this.slider.valueAsNumber),
    });
    const stepBy = (steps: number) => () =>
      onStep(clamp(this.slider.valueAsNumber + steps, 0, Number(this.slider.max)));
    this.element = h(
      'div',
      { class: 'stepper' },
      button(icon('previous'), stepBy(-1), { 'aria-label': `Previous ${noun.toLowerCase()}` }),
      this.slider,
      button(icon('next'), stepBy(1), { 'aria-label': `Next ${noun.toLowerCase()}` }),
      this.words,
    );
  }

  /** From 0. */
  show(step: number, count: number): void {
    this.words.textContent = `${this.noun} ${figure(step + 1)} of ${figure(count)}`;
    Object.assign(this.slider, { max: count - 1, value: step, ariaValueText: this.words.textContent });
  }
}
