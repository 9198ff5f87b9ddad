// The page: it opens what the visitor gives it, and shows the part that the address names.
import type { DiskFile } from './library/disk';
import { sample } from './library/downloads';
import { unlessAborted, type Task } from './library/library';
import { checkPart } from './parts/check/check';
import { laserPart } from './parts/laser/laser';
import { mapsPart } from './parts/maps';
import { modelPart } from './parts/model';
import { nodesPart } from './parts/nodes/nodes';
import { planPart } from './parts/plan';
import { printPart } from './parts/print';
import { walkPart } from './parts/walk/walk';
import { chosenFiles, droppedFiles } from './project/dropped';
import { Project } from './project/project';
import { select, type Selection } from './project/selection';
import { h, show } from './ui/dom';
import { FilesDialog } from './ui/files-dialog';
import { Job } from './ui/job';
import { currentRoute, link } from './ui/route';
import { TopBar } from './ui/top-bar';
import { welcome, type Openers } from './ui/welcome';
import { titleOf } from './ui/words';
import type { Place } from './ui/workbench';

const PARTS = {
  maps: (place: Place) => (place.parameters.view === 'plan' ? planPart(place) : mapsPart(place)),
  walk: walkPart,
  check: checkPart,
  nodes: nodesPart,
  model: modelPart,
  print: printPart,
  laser: laserPart,
};
const PART_NAMES = Object.keys(PARTS) as (keyof typeof PARTS)[];

export class App {
  private readonly main = h('main');
  private readonly opening = new Job(new AbortController().signal);
  private readonly pickers = {
    files: this.picker('Choose files', {}),
    folder: this.picker('Choose a folder', { webkitdirectory: true }),
  };
  private readonly openers: Openers = {
    files: () => this.pickers.files.click(),
    folder: () => this.pickers.folder.click(),
    sample: () => this.openSample(),
    settings: () => void this.dialog.show(this.project?.selection),
  };
  private readonly reopen = (selection: Selection) => this.open(() => Promise.resolve(selection));
  private readonly bar = new TopBar(PART_NAMES, this.openers.settings, this.reopen);
  private readonly dialog = new FilesDialog(this.openers, this.reopen, () => {
    this.project?.chosen.clear();
    this.showRoute();
  });
  private project?: Project;
  private leaving = new AbortController();

  start(): void {
    this.opening.canClose = true;
    this.opening.element.classList.add('opening');
    show(
      document.body,
      this.bar.element,
      this.bar.note,
      this.main,
      this.opening.element,
      this.dialog.element,
      ...Object.values(this.pickers),
    );
    addEventListener('hashchange', () => this.showRoute());
    addEventListener('routeamended', () => this.showPlace());
    this.takeDrops();
    this.showRoute();
  }

  private get map(): string {
    const maps = this.project?.maps ?? [];
    return (maps.find(({ map }) => map === currentRoute().parameters.map) ?? maps[0])?.map ?? '';
  }

  private picker(label: string, attributes: Record<string, boolean>): HTMLInputElement {
    const input = h('input', { type: 'file', multiple: true, hidden: true, 'aria-label': label, ...attributes });
    input.onchange = () => {
      if (input.files?.length) this.openFiles(chosenFiles(input.files));
      input.value = ''; // so that the same file, saved again, is a change
    };
    return input;
  }

  private takeDrops(): void {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') === true;
    const setDragging = (isDragging: boolean) => document.body.classList.toggle('dragging', isDragging);
    window.addEventListener('dragover', (event) => {
      if (setDragging(hasFiles(event))) event.preventDefault();
    });
    window.addEventListener('dragleave', (event) => setDragging(event.relatedTarget !== null && hasFiles(event)));
    window.addEventListener('drop', (event) => {
      setDragging(false);
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      this.openFiles(droppedFiles(event.dataTransfer));
    });
  }

  private openFiles(files: Promise<DiskFile[]>): void {
    this.dialog.element.close();
    // On the first screen nothing seems to be open, so nothing is joined.
    const earlier = currentRoute().part in PARTS ? this.project?.selection : undefined;
    this.open(async (task) => select(await files, earlier, task));
  }

  private openSample(): void {
    this.open(async (task) => {
      const files = [{ path: 'sample.wad', blob: await unlessAborted(sample.get(), task.signal) }];
      return { ...(await select(files, undefined, task)), iwad: undefined, isSample: true };
    });
  }

  // What was open stays until this has opened.
  private open(choose: (task: Task) => Promise<Selection>): void {
    this.opening.run('Opening', async (task) => {
      const project = await Project.open(await choose(task), task);
      const { part, parameters } = currentRoute();
      const isSame = !this.project || this.project.selection.input === project.selection.input;
      this.leaving.abort();
      this.project?.close();
      this.project = project;
      this.bar.setProject(project);
      const { sampleParameter } = project;
      if (isSame && part in PARTS) history.replaceState(null, '', link(part, { ...parameters, ...sampleParameter }));
      else history.pushState(null, '', link('maps', { map: undefined, ...sampleParameter }));
      this.showRoute();
    });
  }

  private showPlace(): void {
    const { project, map } = this;
    const { part } = currentRoute();
    document.title =
      project && part in PARTS ? `${titleOf(part)} · ${map} · ${project.selection.input} · cleave` : 'cleave';
    this.bar.refresh(map);
  }

  private showRoute(): void {
    const { part: wanted, parameters } = currentRoute();
    const part = PART_NAMES.find((name) => name === wanted);
    const { project, map } = this;
    const focused = this.main.contains(document.activeElement) ? document.activeElement : undefined;
    this.leaving.abort();
    this.leaving = new AbortController();
    if (this.opening.element.dataset.state === 'stopped') this.opening.clear();
    show(
      this.main,
      project && part ? PARTS[part]({ project, map, parameters, until: this.leaving.signal }) : welcome(this.openers),
    );
    this.showPlace();
    scrollTo(0, 0);
    // The focus would otherwise be lost with what it was on.
    if (focused)
      this.main
        .querySelector<HTMLElement>(focused.closest('.tabs') ? '.tabs [aria-current=page], h1' : 'h1')
        ?.focus({ preventScroll: true });
    if (!project && parameters.sample) this.openSample();
  }
}
