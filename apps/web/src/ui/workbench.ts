// The layout that the parts share: a picture, and beside it a panel with the result, the download and the options.
import type { OptionNames } from '../../generated/options';
import type { Task } from '../library/library';
import type { Diagnostic } from '../library/types';
import { Choices, type Offered } from '../project/choices';
import type { Project, Ran } from '../project/project';
import { commandLine } from './command-line';
import { button, h, save, show, type Child } from './dom';
import { icon } from './icons';
import { Job } from './job';
import { OptionsForm } from './options-form';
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
  private readonly download = button(null, () => this.saveWhenReady(), { class: 'primary download', hidden: true });
  private readonly said = h('div');
  private readonly command = h('div');
  private form?: Pick<OptionsForm<keyof OptionNames>, 'choices' | 'markFault' | 'resetButton'>;
  private file?: File;
  private isFileWanted = false;

  constructor(
    private readonly place: Place,
    title: string,
    about: string,
    views?: HTMLElement,
  ) {
    this.panel = h('div', { class: 'controls' });
    this.job = new Job(place.until, (state, failure) => {
      this.element.dataset.state = state;
      // What is on show no longer goes with the options.
      this.download.disabled = state === 'stopped';
      this.form?.markFault(failure?.option);
      if (state === 'done') this.form?.choices.remember();
      if (state !== 'busy' && this.isFileWanted) this.saveWhenReady();
    });
    // The options may be from another day, and another file.
    this.job.remedy = () => this.form && Object.keys(this.form.choices.values).length > 0 && this.form.resetButton();
    const heading = h('header', {}, h('h1', { tabindex: -1 }, title), h('p', { class: 'about' }, about));
    this.element = h(
      'div',
      { class: 'workbench' },
      h('div', { class: 'heading' }, heading, views),
      h('div', { class: 'view' }, h('div', { class: 'frame' }, this.stage, this.job.element), this.below),
      h('div', { class: 'panel' }, this.summary, this.download, this.said, this.panel, this.command),
    );
  }

  /** Adds it to the panel. */
  options<Name extends keyof OptionNames>(
    offered: Offered<Name> & { onChange: (name?: string) => void },
  ): OptionsForm<Name> {
    const form = new OptionsForm(new Choices(this.place.project, this.place.map, offered), offered.onChange);
    this.form = form;
    this.panel.append(form.element);
    return form;
  }

  run(doing: string, work: (task: Task) => Promise<unknown>): void {
    this.job.run(doing, work);
  }

  /** The download, the warnings and the command line. */
  offer({ file, report, invocation }: Ran<unknown>): void {
    this.file = file;
    this.download.hidden = !file;
    if (file) {
      const name = h('span', {}, 'Download ', h('small', {}, file.name));
      show(this.download, icon('download'), name, h('small', {}, fileSize(file.size)));
    }
    show(this.said, diagnosticList(report.diagnostics));
    this.showCommand(invocation);
  }

  showCommand(invocation: Ran<unknown>['invocation']): void {
    show(this.command, commandLine(invocation));
  }

  // A press straight after typing an option starts new work, and is meant for its file.
  private saveWhenReady(): void {
    const { state } = this.element.dataset;
    this.isFileWanted = state === 'busy';
    if (state === 'done' && this.file) save(this.file);
  }
}
