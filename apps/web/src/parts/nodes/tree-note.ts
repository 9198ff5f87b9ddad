import { h } from '../../ui/dom';

export const treeNote = (): HTMLElement =>
  h(
    'p',
    { class: 'help' },
    'This is the tree that Build writes; for GL nodes, tick Minisegs. The target vanilla may then find another.',
  );
