// Findings as a list, with filters. One of them may be open.
import type { Finding } from '../../library/types';
import { button, choice, h, show } from '../../ui/dom';
import { counted, figure } from '../../ui/words';

const KINDS = ['error', 'warning', 'trick'] as const;
const PAGE = 100;

export interface Filter {
  /** The kinds that are left out. */
  hidden: string[];
  code: string;
  words: string;
}

export class FindingList {
  readonly element: HTMLElement;
  /** Goes inside the one that is open. */
  readonly detail = h('div', { class: 'detail' });
  private readonly filters = h('div', { class: 'filters' });
  private readonly list = h('ul', { class: 'findings' });
  private readonly rest = h('div', { role: 'status' });
  private findings: Finding[] = [];
  private open?: Finding;
  private most = PAGE;

  constructor(
    readonly filter: Filter,
    private readonly onOpen: (finding: Finding | undefined) => void,
    private readonly onFilter: () => void,
  ) {
    this.element = h('div', {}, this.filters, this.list, this.rest);
  }

  get passing(): Finding[] {
    const { hidden, code, words } = this.filter;
    return this.findings.filter(
      (one) =>
        !hidden.includes(one.kind) &&
        ['', one.code].includes(code) &&
        `${one.code} ${one.message}`.toLowerCase().includes(words.toLowerCase()),
    );
  }

  show(findings: Finding[]): void {
    this.findings = findings;
    const codes = [...new Set(findings.map(({ code }) => code))].sort();
    if (!codes.includes(this.filter.code)) this.filter.code = '';
    const change = (changes: Partial<Filter>) => {
      Object.assign(this.filter, changes);
      this.most = PAGE;
      this.fill();
      this.onFilter();
    };
    const kinds = KINDS.map((kind) => {
      const { hidden } = this.filter;
      const toggle = button(
        counted(findings.filter((one) => one.kind === kind).length, kind),
        () => {
          const isHidden = this.filter.hidden.includes(kind);
          toggle.ariaPressed = String(isHidden);
          change({
            hidden: KINDS.filter((other) => (other === kind ? !isHidden : this.filter.hidden.includes(other))),
          });
        },
        { class: `badge ${kind}`, 'aria-pressed': !hidden.includes(kind) },
      );
      return toggle;
    });
    const words: HTMLInputElement = h('input', {
      type: 'search',
      placeholder: 'Search',
      'aria-label': 'Search the findings',
      value: this.filter.words,
      oninput: () => change({ words: words.value }),
    });
    const codeList = choice(
      [['', 'Every code'], ...codes.map((code): [string, string] => [code, code])],
      this.filter.code,
      (code) => change({ code }),
      { 'aria-label': 'Code' },
    );
    show(
      this.filters,
      h('div', { class: 'row' }, ...kinds),
      findings.length > 0 && h('div', { class: 'row even' }, codeList, words),
    );
    this.fill();
  }

  /** `takesFocus` also brings it into view. */
  setOpen(finding: Finding | undefined, takesFocus: boolean): void {
    this.open = finding;
    const place = finding ? this.passing.indexOf(finding) : -1;
    const find = () => this.list.querySelector(`[data-place="${place}"]`);
    if (finding && !find()) this.fill();
    const item = find();
    for (const each of this.list.children) each.firstElementChild?.setAttribute('aria-expanded', String(each === item));
    this.detail.remove();
    item?.append(this.detail);
    if (takesFocus) item?.querySelector('button')?.focus();
  }

  private fill(): void {
    const { passing } = this;
    const items = passing.flatMap((finding, place) => {
      const isOpen = finding === this.open;
      if (place >= this.most && !isOpen) return [];
      const words = h(
        'span',
        {},
        h('b', { class: finding.kind }, `${finding.kind}: ${finding.code}`),
        h('span', { class: 'message' }, finding.message),
      );
      const opener = button(words, () => this.onOpen(finding === this.open ? undefined : finding), {
        'aria-expanded': isOpen,
      });
      return h('li', { 'data-place': place }, opener, isOpen && this.detail);
    });
    show(this.list, ...items);
    const more = button(`Show more of the ${figure(passing.length)}`, () => {
      this.most += PAGE;
      this.fill();
      this.list.querySelector<HTMLElement>(`[data-place="${this.most - PAGE}"] button`)?.focus();
    });
    const nothing =
      this.findings.length === 0 ? 'cleave finds nothing wrong with this map.' : 'No finding passes the filters.';
    show(this.rest, passing.length > this.most && more, passing.length === 0 && h('p', { class: 'help' }, nothing));
  }
}
