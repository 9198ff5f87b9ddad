// What is always on screen once a file is open: its name, the map, the parts, and whose art it is.
import type { Project } from '../project/project';
import { filesNote, type Reopen } from './files-note';
import { button, choice, h, show } from './dom';
import { icon, type IconName } from './icons';
import { currentRoute, link } from './route';
import { titleOf } from './words';

export class TopBar {
  readonly element: HTMLElement;
  readonly note = h('aside', { class: 'art-note', 'aria-label': 'About the files', 'aria-live': 'polite' });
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
        location.hash = link(part || 'maps', { map, view, ...project.sampleParameter });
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
    const showNote = () => show(this.note, ...filesNote(project, this.showFiles, this.reopen));
    project.addEventListener('art', showNote);
    showNote();
  }

  /** Follows the route. */
  refresh(map: string): void {
    if (this.maps) this.maps.value = map;
    this.parts.forEach((part, index) => {
      const anchor = this.nav.children[index];
      anchor?.setAttribute('href', link(part, { map, ...this.project?.sampleParameter }));
      anchor?.setAttribute('aria-current', part === currentRoute().part ? 'page' : 'false');
    });
  }
}
