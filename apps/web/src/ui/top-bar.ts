// What is always on screen once a file is open: its name, the map, the parts, and whose art it is.
import type { Project } from '../project/project';
import { inputOf, openOptions, withRole, type Selection } from '../project/selection';
import { button, choice, h, show, type Child } from './dom';
import { icon, type IconName } from './icons';
import { currentRoute, link } from './route';
import { titleOf } from './words';

type Reopen = (selection: Selection) => void;

function artNote(project: Project, showFiles: () => void, reopen: Reopen): Child[] {
  const { selection, freeIwads, isTiles } = project;
  const { iwad, palette } = openOptions(selection);
  const change = (label: string) => button(label, showFiles, { class: 'quiet' });
  // Of a tile set, those are its own other files.
  const [failed] = isTiles ? [] : withRole(selection, 'other').filter(({ failure }) => failure !== null);
  const unused = failed && h('span', {}, ` ${failed.path} was not loaded.`);
  if (isTiles) return palette ? [] : ['With no palette, plain colours stand in for the pictures.', change('Add one')];
  if (inputOf(selection)?.role === 'iwad') return [];
  if (typeof iwad === 'string') {
    const openIt = button('Open its maps', () => reopen({ ...selection, input: iwad, options: {} }), {
      class: 'quiet',
    });
    return [`The art is from ${iwad}.`, unused, change('Change'), openIt];
  }
  if (freeIwads.size > 0 && !selection.isSample)
    return ['You gave no IWAD, so the art is Freedoom’s.', unused, change('Add yours')];
  if (selection.isSample) return ['A sample from Freedoom.', change('Open your own')];
  return unused ? [unused, change('Why')] : [];
}

export class TopBar {
  readonly element: HTMLElement;
  readonly note = h('aside', { class: 'art-note', 'aria-label': 'The art', 'aria-live': 'polite' });
  private readonly chooser = h('div', { class: 'chooser' });
  private readonly nav = h('nav', { class: 'parts', 'aria-label': 'Parts' });
  private maps?: HTMLSelectElement;
  private project?: Project;

  constructor(
    private readonly parts: IconName[],
    private readonly showFiles: () => void,
    private readonly reopen: Reopen,
  ) {
    const home = h('a', { class: 'brand', href: '#/', 'aria-label': 'cleave' }, icon('logo'), h('span', {}, 'cleave'));
    this.element = h('header', { class: 'top' }, home, this.nav, this.chooser);
    this.nav.hidden = true;
  }

  setProject(project: Project): void {
    this.project = project;
    const names = project.maps.map(({ map, title }): [string, string] => [map, title ? `${map} ${title}` : map]);
    this.maps = choice(
      names,
      '',
      (map) => {
        const { part, parameters } = currentRoute();
        const view = part === 'maps' || part === '' ? 'plan' : parameters.view;
        location.hash = link(part || 'maps', { map, view, ...this.lasting });
      },
      { 'aria-label': 'Map' },
    );
    const files = button(icon('files'), this.showFiles, {
      class: 'file',
      'aria-label': `Files: ${project.selection.input}`,
    });
    files.append(h('span', {}, project.selection.input));
    show(this.chooser, files, this.maps);
    show(this.nav, ...this.parts.map((part) => h('a', {}, icon(part), titleOf(part))));
    this.nav.hidden = false;
    const showNote = () => show(this.note, ...artNote(project, this.showFiles, this.reopen));
    project.addEventListener('art', showNote);
    showNote();
  }

  /** Follows the route. */
  refresh(map: string): void {
    if (this.maps) this.maps.value = map;
    this.parts.forEach((part, index) => {
      const anchor = this.nav.children[index];
      anchor?.setAttribute('href', link(part, { map, ...this.lasting }));
      anchor?.setAttribute('aria-current', part === currentRoute().part ? 'page' : 'false');
    });
  }

  // So that a link to the sample opens it.
  private get lasting() {
    return { sample: this.project?.selection.isSample ? '1' : undefined };
  }
}
