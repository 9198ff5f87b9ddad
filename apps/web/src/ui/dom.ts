// Making elements. A string is always text, never markup.
export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

export const present = (children: Child[]): (Node | string)[] =>
  children.filter((child) => child !== false && child !== null && child !== undefined);

function fill<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value as EventListener);
    else if (name.startsWith('aria-') && value !== undefined) element.setAttribute(name, String(value));
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...present(children));
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function show(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...present(children));
}

export const button = (label: Child, onclick: () => unknown, attributes: Attributes = {}): HTMLButtonElement =>
  h('button', { type: 'button', onclick, ...attributes }, label);

export function choice(
  items: [value: string, label: string][],
  chosen: string,
  onchange: (value: string) => void,
  attributes: Attributes = {},
): HTMLSelectElement {
  const options = items.map(([value, label]) => h('option', { value, selected: value === chosen }, label));
  const select: HTMLSelectElement = h('select', { ...attributes, onchange: () => onchange(select.value) }, ...options);
  return select;
}

export const labelled = (label: string, control: HTMLElement): HTMLElement =>
  h('label', { class: 'labelled' }, h('span', {}, label), control);

/** Figures, each with a name. */
export const figures = (items: Record<string, string>): HTMLElement =>
  h(
    'dl',
    { class: 'figures' },
    ...Object.entries(items).map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, value))),
  );

/** An address for a blob, which lasts until the signal. */
export function urlOf(blob: Blob, until: AbortSignal): string {
  const url = URL.createObjectURL(blob);
  until.addEventListener('abort', () => URL.revokeObjectURL(url));
  return url;
}

export function save(file: File): void {
  const minute = 60_000;
  h('a', { href: urlOf(file, AbortSignal.timeout(minute)), download: file.name }).click();
}

export function onResize(element: Element, until: AbortSignal, resized: () => void): void {
  const observer = new ResizeObserver(resized);
  observer.observe(element);
  until.addEventListener('abort', () => observer.disconnect());
}

/** More than two would cost a phone much, and show nothing more. */
export const pixelRatio = (): number => Math.min(devicePixelRatio, 2);

/** Of what a canvas should hold to be sharp. */
export function sizeInPixels({ clientWidth, clientHeight }: Element): [width: number, height: number] {
  const side = (length: number) => Math.max(Math.round(length * pixelRatio()), 1);
  return [side(clientWidth), side(clientHeight)];
}

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
