import { h, type Child } from './dom';

/** The first column names the row, and the others are figures. It scrolls by itself, so it takes the keyboard. */
export function table(label: string, headings: string[], rows: Child[][] | HTMLTableRowElement[]): HTMLElement {
  const head = h('tr', {}, ...headings.map((heading) => h('th', { scope: 'col' }, heading)));
  const body = rows.map((cells) => (Array.isArray(cells) ? tableRow(cells) : cells));
  return h(
    'div',
    { class: 'table', tabindex: 0, role: 'region', 'aria-label': label },
    h('table', {}, h('thead', {}, head), h('tbody', {}, ...body)),
  );
}

export const tableRow = ([name, ...cells]: Child[]): HTMLTableRowElement =>
  h('tr', {}, h('th', { scope: 'row' }, name), ...cells.map((cell) => h('td', {}, cell)));
