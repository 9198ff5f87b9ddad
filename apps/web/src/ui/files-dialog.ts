// Which files are open and what each is for, and what the browser remembers.
import { declared } from '../../generated/options';
import { Failure } from '../library/failure';
import { artOf, inputOf, withRole, type Selection } from '../project/selection';
import { forgetAll, savedIwads } from '../project/storage';
import { button, choice, h, labelled, save, show, type Child } from './dom';
import { icon } from './icons';
import type { Openers } from './welcome';

const pair = (word: string): [string, string] => [word, word];

export class FilesDialog {
  readonly element = h('dialog', { 'aria-label': 'Files' });

  constructor(
    private readonly open: Openers,
    private readonly onChange: (selection: Selection) => void,
    private readonly onForget: () => void,
  ) {
    this.element.onclick = ({ target }) => target === this.element && this.element.close();
  }

  async show(selection: Selection | undefined): Promise<void> {
    const iwads = (await savedIwads()).map(({ name }) => name);
    const remembered = h(
      'p',
      { role: 'status' },
      `Your options${iwads.length > 0 ? `, and ${iwads.join(', ')}` : ', and any IWAD that you give it'}.`,
    );
    const forget = button('Forget them', () =>
      forgetAll().then(
        () => {
          remembered.textContent = 'Nothing is remembered now.';
          this.onForget();
        },
        (thrown: unknown) => (remembered.textContent = `They could not be forgotten: ${Failure.from(thrown).message}`),
      ),
    );
    show(
      this.element,
      h(
        'div',
        {},
        h(
          'header',
          {},
          h('h2', {}, 'Files'),
          button(icon('close'), () => this.element.close(), { class: 'quiet', 'aria-label': 'Close' }),
        ),
        ...(selection ? this.fields(selection) : []),
        h(
          'div',
          { class: 'row' },
          button('Choose files', this.open.files),
          button('Choose a folder', this.open.folder),
        ),
        h('p', { class: 'help' }, 'An IWAD, textures or a palette join what is open. Other maps take its place.'),
        h('h3', {}, 'This browser remembers'),
        remembered,
        h('div', { class: 'row' }, forget),
      ),
    );
    if (!this.element.open) this.element.showModal();
  }

  private fields(selection: Selection): Child[] {
    const change = (changes: Partial<Selection>) => {
      this.element.close();
      this.onChange({ ...selection, ...changes });
    };
    const paths = (...roles: Parameters<typeof withRole>[1][]) =>
      withRole(selection, ...roles).map(({ path }) => pair(path));
    const games = declared.open.find(({ name }) => name === 'game')?.choices ?? [];
    const item = (path: string, label: string, changes: Partial<Selection>) =>
      h(
        'li',
        {},
        path,
        button(label, () => change(changes), { class: 'quiet', 'aria-label': `${label}: ${path}` }),
      );
    const { sorted, moreArt } = selection;
    const extras = [...artOf(selection), ...withRole(selection, 'palette')].map(({ path, role }) =>
      item(
        path,
        'Remove',
        role === 'maps'
          ? { moreArt: moreArt.filter((other) => other !== path) }
          : { sorted: sorted.filter((other) => other.path !== path) },
      ),
    );
    const others = withRole(selection, 'maps')
      .filter(({ path }) => path !== selection.input && !moreArt.includes(path))
      .map(({ path }) => item(path, 'Use as art', { moreArt: [...moreArt, path] }));
    const unused = withRole(selection, 'other').flatMap(({ failure }) =>
      failure === null ? [] : h('li', {}, failure),
    );
    const sample = selection.isSample ? selection.files[0] : undefined;
    return [
      labelled(
        'Maps from',
        choice(paths('maps', 'tiles', 'iwad'), selection.input, (input) =>
          change({ input, options: {}, isSample: false }),
        ),
      ),
      inputOf(selection)?.role === 'maps' &&
        labelled(
          'IWAD',
          choice([['', 'Freedoom'], ...paths('iwad')], selection.iwad ?? '', (iwad) =>
            change({ iwad: iwad || undefined }),
          ),
        ),
      labelled(
        'Game',
        choice(games.map(pair), String(selection.options.game ?? 'auto'), (game) =>
          change({ options: game === 'auto' ? {} : { game } }),
        ),
      ),
      extras.length > 0 && h('h3', {}, 'More art, in load order'),
      extras.length > 0 && h('ul', { class: 'extras' }, ...extras),
      others.length > 0 && h('h3', {}, 'Other files with maps'),
      others.length > 0 && h('ul', { class: 'extras' }, ...others),
      unused.length > 0 &&
        h(
          'details',
          { class: 'diagnostics' },
          h('summary', {}, 'Not loaded as maps or art'),
          h('ul', {}, ...unused.slice(0, 30)),
        ),
      sample &&
        h(
          'div',
          { class: 'row' },
          button(`Download ${sample.path}`, () => save(new File([sample.blob], sample.path))),
        ),
    ];
  }
}
