// The layout that the parts share: a picture, and beside it a panel with the result, the download and the options.
import type { OptionNames } from '../../generated/options';
import type { Task } from '../library/library';
import type { Diagnostic } from '../library/types';
import type { Project, Ran } from '../project/project';
import { commandLine } from './command-line';
import { button, h, save, show, type Child } from './dom';
import { icon } from './icons';
import { Job } from './job';
import { OptionsForm, type FormSettings } from './options-form';
import { link, type Parameters } from './route';
import { counted, fileSize } from './words';

/** What a part is made with. */
export interface Place {
  project: Project;
  map: string;
  parameters: Parameters;
  /** When the visitor leaves it. */
  until: AbortSignal;
}

const MOST_DIAGNOSTICS = 30;

export function diagnosticList(diagnostics: Diagnostic[]): Child {
  const said = diagnostics.filter(({ kind }) => kind !== 'note');
  const items = said.slice(0, MOST_DIAGNOSTICS).map(({ kind, text }) => h('li', { class: kind }, text));
  if (said.length > items.length) items.push(h('li', {}, `And ${said.length - items.length} more.`));
  const errors = said.filter(({ kind }) => kind === 'error').length;
  const counts = [
    errors > 0 && counted(errors, 'failure'),
    said.length > errors && counted(said.length - errors, 'warning'),
  ];
  const summary = h('summary', {}, counts.filter(Boolean).join(' and '));
  return (
    said.length > 0 &&
    h('details', { class: 'diagnostics', open: errors > 0 || said.length < 3 }, summary, h('ul', {}, ...items))
  );
}

/** Links to the views of one part. */
export function tabs(part: string, views: Record<string, string>, current: string): HTMLElement {
  const tab = ([view, title]: [string, string]) =>
    h('a', { href: link(part, { view }), 'aria-current': view === current && 'page' }, title);
  return h('nav', { class: 'tabs', 'aria-label': 'Views' }, ...Object.entries(views).map(tab));
}

export class Workbench {
  readonly stage = h('div', { class: 'stage' });
  /** Under the stage. */
  readonly below = h('div', { class: 'below' });
  /** At the top of the panel. */
  readonly summary = h('div', { class: 'summary' });
  readonly panel: HTMLElement;
  readonly element: HTMLElement;
  readonly job: Job;
  private readonly outcome = h('div', { class: 'outcome' });
  private readonly command = h('div');
  private markFault: (option?: string) => void = () => undefined;

  constructor(place: Place, title: string, about: string, views?: HTMLElement) {
    this.panel = h('div', { class: 'controls' });
    this.job = new Job(place.until, (state, failure) => {
      this.element.dataset.state = state;
      // What is on show no longer goes with the options.
      for (const each of this.outcome.querySelectorAll('button')) each.disabled = state !== 'done';
      this.markFault(failure?.option);
    });
    const heading = h('header', {}, h('h1', { tabindex: -1 }, title), h('p', { class: 'about' }, about));
    this.element = h(
      'div',
      { class: 'workbench' },
      h('div', { class: 'heading' }, heading, views),
      h('div', { class: 'view' }, h('div', { class: 'frame' }, this.stage, this.job.element), this.below),
      h('div', { class: 'panel' }, this.summary, this.outcome, this.panel, this.command),
    );
  }

  /** Adds it to the panel. */
  options<Name extends keyof OptionNames>(settings: FormSettings<Name>): OptionsForm<Name> {
    const form = new OptionsForm(settings);
    this.markFault = (option) => form.markFault(option);
    this.panel.append(form.element);
    return form;
  }

  run(doing: string, work: (task: Task) => Promise<unknown>): void {
    this.job.run(doing, work);
  }

  /** The download, the warnings and the command line. */
  offer({ file, report, invocation }: Ran<unknown>): void {
    const download = file && button(icon('download'), () => save(file), { class: 'primary download' });
    if (file)
      download?.append(h('span', {}, 'Download ', h('small', {}, file.name)), h('small', {}, fileSize(file.size)));
    show(this.outcome, download, diagnosticList(report.diagnostics));
    this.showCommand(invocation);
  }

  showCommand(invocation: Ran<unknown>['invocation']): void {
    show(this.command, commandLine(invocation));
  }
}
