// One piece of work at a time, with its progress, its Cancel button and its failure. New work cancels the old, whose
// result is then never seen.
import { Failure } from '../library/failure';
import type { Task } from '../library/library';
import { button, h, show, type Child } from './dom';

// Work that is done sooner shows no bar.
const QUIET_MS = 200;

export class Job {
  readonly element = h('div', { class: 'job' });
  /** Whether its message can be put away, as it can where no result depends on it. */
  canClose = false;
  /** Something else to offer after a failure. */
  remedy: () => Child = () => false;
  private running?: AbortController;

  constructor(
    private readonly until: AbortSignal,
    /** Work that has `stopped` was cancelled, or has this failure. */
    private readonly onChange: (state: 'busy' | 'done' | 'stopped', failure?: Failure) => void = () => undefined,
  ) {
    until.addEventListener('abort', () => this.running?.abort());
  }

  /** The task's signal also tells when a later run has replaced this one's result. */
  run(doing: string, work: (task: Task) => Promise<unknown>): void {
    this.running?.abort();
    if (this.until.aborted) return;
    const running = (this.running = new AbortController());
    const words = h('span', { role: 'status' }, `${doing}…`);
    const bar = h('progress', { 'aria-label': doing });
    const again = () => this.run(doing, work);
    const cancel = button('Cancel', () => {
      running.abort();
      this.stop(again);
    });
    const timer = setTimeout(() => {
      if (!running.signal.aborted) show(this.element, h('div', { class: 'notice busy' }, words, bar, cancel));
    }, QUIET_MS);
    const report = (fraction: number, other = doing) => {
      if (words.textContent !== `${other}…`) words.textContent = `${other}…`;
      if (fraction > 0 && fraction < 1) bar.value = fraction;
      else bar.removeAttribute('value');
    };
    if (!this.element.querySelector('.busy')) show(this.element);
    this.setState('busy');
    work({ signal: running.signal, report }).then(
      () => {
        clearTimeout(timer);
        if (running.signal.aborted) return;
        show(this.element);
        this.setState('done');
      },
      (thrown: unknown) => {
        clearTimeout(timer);
        if (!running.signal.aborted) this.fail(thrown, again);
      },
    );
  }

  fail(thrown: unknown, again: () => void): void {
    this.stop(again, Failure.from(thrown));
  }

  /** Drops the work and its message. */
  clear(): void {
    this.running?.abort();
    show(this.element);
    this.setState('done');
  }

  private stop(again: () => void, failure?: Failure): void {
    const hadFocus = this.element.contains(document.activeElement);
    const message = h('span', { role: failure ? 'alert' : 'status' }, failure?.message ?? 'Cancelled.');
    const retry = button('Try again', again);
    const close = this.canClose && button('Close', () => this.clear());
    show(
      this.element,
      h('div', { class: failure ? 'notice error' : 'notice' }, message, failure && this.remedy(), retry, close),
    );
    if (hadFocus) retry.focus();
    this.setState('stopped', failure);
  }

  private setState(state: 'busy' | 'done' | 'stopped', failure?: Failure): void {
    this.element.dataset.state = state;
    this.onChange(state, failure);
  }
}
