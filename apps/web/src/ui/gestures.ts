// Dragging, pinching, the wheel and the keys, for anything that pans and zooms. Places are in the element's CSS pixels.
import type { Point } from '../library/types';
import { button, h } from './dom';
import { icon } from './icons';

export interface Gestures {
  /** `isSecond` for two fingers, another button or Shift. */
  drag(by: Point, isSecond: boolean): void;
  zoom(factor: number, about: Point): void;
  reset(): void;
  tap?(at: Point): void;
}

const ZOOM_STEP = 1.5;
const KEY_STEP = 40;
const LONGEST_TAP = 6;
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: KEY_STEP, y: 0 },
  ArrowRight: { x: -KEY_STEP, y: 0 },
  ArrowUp: { x: 0, y: KEY_STEP },
  ArrowDown: { x: 0, y: -KEY_STEP },
};

export function placeIn(element: Element, event: MouseEvent): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

export const distance = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);

function followPointers(element: HTMLElement, gestures: Gestures): void {
  const down = new Map<number, Point>();
  let travelled = 0;
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, placeIn(element, event));
    travelled = down.size > 1 ? Infinity : 0;
  };
  element.onpointermove = (event) => {
    const from = down.get(event.pointerId);
    if (!from) return;
    const to = placeIn(element, event);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    down.set(event.pointerId, to);
    travelled += distance(from, to);
    const by = { x: (to.x - from.x) / down.size, y: (to.y - from.y) / down.size };
    gestures.drag(by, other !== undefined || event.buttons > 1 || event.shiftKey);
    if (!other || distance(from, other) < 1 || distance(to, other) < 1) return;
    gestures.zoom(distance(to, other) / distance(from, other), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  };
  element.onpointerup = (event) => {
    if (down.delete(event.pointerId) && travelled < LONGEST_TAP) gestures.tap?.(placeIn(element, event));
  };
  element.onpointercancel = (event) => down.delete(event.pointerId);
  element.oncontextmenu = (event) => event.preventDefault();
}

/** Returns the buttons that do the same. */
export function followGestures(element: HTMLElement, label: string, gestures: Gestures): HTMLElement {
  const zoom = (factor: number) => gestures.zoom(factor, { x: element.clientWidth / 2, y: element.clientHeight / 2 });
  Object.assign(element, {
    tabIndex: 0,
    role: 'application',
    ariaLabel: `${label}. The arrows move it, plus and minus zoom, and 0 shows it all.`,
  });
  element.classList.add('gestures');
  followPointers(element, gestures);
  element.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A touchpad's pinch comes as a wheel with Ctrl, in far smaller steps.
      gestures.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), placeIn(element, event));
    },
    { passive: false },
  );
  element.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) gestures.drag(arrow, event.shiftKey);
    else if (event.key === '+' || event.key === '=') zoom(ZOOM_STEP);
    else if (event.key === '-') zoom(1 / ZOOM_STEP);
    else if (event.key === '0') gestures.reset();
    else return;
    event.preventDefault();
  };
  return h(
    'div',
    { class: 'zoom' },
    button(icon('plus'), () => zoom(ZOOM_STEP), { 'aria-label': 'Zoom in' }),
    button(icon('minus'), () => zoom(1 / ZOOM_STEP), { 'aria-label': 'Zoom out' }),
    button(icon('fit'), () => gestures.reset(), { 'aria-label': 'Show it all' }),
  );
}
