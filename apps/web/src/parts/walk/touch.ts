// For fingers: a stick to walk, the picture to look around or to drag, and a button for each action.
import type { Point } from '../../library/types';
import { h, pixelRatio } from '../../ui/dom';
import { placeIn } from '../../ui/gestures';
import type { Input } from './input';

// Shares of the stick's reach.
const WALK_FROM = 0.3;
const RUN_FROM = 0.95;
// In a mouse's counts.
const LOOK_PER_PIXEL = 3;

function stick(input: Input): HTMLElement {
  const knob = h('i');
  const element = h('div', { class: 'stick' }, knob);
  let held: string[] = [];
  const tilt = ({ x, y }: Point) => {
    const length = Math.hypot(x, y);
    const pushed = { KeyW: -y, KeyS: y, KeyA: -x, KeyD: x };
    const wanted = Object.entries(pushed).flatMap(([code, share]) =>
      share > WALK_FROM * Math.max(length, 1) ? code : [],
    );
    if (length > RUN_FROM) wanted.push('ShiftLeft');
    for (const code of held) if (!wanted.includes(code)) input.hold(code, false);
    for (const code of wanted) if (!held.includes(code)) input.hold(code, true);
    held = wanted;
    knob.style.translate = `${(70 * x) / Math.max(length, 1)}% ${(70 * y) / Math.max(length, 1)}%`;
  };
  element.onpointerdown = element.onpointermove = (event) => {
    if (event.type === 'pointerdown') element.setPointerCapture(event.pointerId);
    if (!element.hasPointerCapture(event.pointerId)) return;
    const { x, y } = placeIn(element, event);
    tilt({ x: (2 * x) / element.clientWidth - 1, y: (2 * y) / element.clientHeight - 1 });
  };
  element.onlostpointercapture = () => tilt({ x: 0, y: 0 });
  return element;
}

function action(input: Input, label: string, code: string): HTMLElement {
  const element = h('div', { class: 'action' }, label);
  element.onpointerdown =
    element.onpointerup =
    element.onpointercancel =
      ({ type }) => input.hold(code, type === 'pointerdown');
  return element;
}

function followFinger(canvas: HTMLCanvasElement, input: Input): void {
  let last: { id: number; x: number; y: number } | undefined;
  canvas.onpointerdown = (event) => {
    if (event.pointerType !== 'touch') return;
    event.preventDefault(); // or the browser would send a mouse's events too
    last = { id: event.pointerId, x: event.clientX, y: event.clientY };
    if (!input.looks) input.hold('MouseLeft', true, input.pixelOf(event));
  };
  canvas.onpointermove = (event) => {
    if (event.pointerId !== last?.id) return;
    const scale = input.looks ? LOOK_PER_PIXEL : pixelRatio();
    const by: [number, number] = [(event.clientX - last.x) * scale, (event.clientY - last.y) * scale];
    input.push(input.looks ? { type: 'look', by } : { type: 'move', at: input.pixelOf(event), by });
    last = { id: event.pointerId, x: event.clientX, y: event.clientY };
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (event.pointerId === last?.id) input.hold('MouseLeft', false);
  };
}

/** The keyboard has all of these, so a screen reader is not told of them. */
export function touchControls(canvas: HTMLCanvasElement, input: Input): HTMLElement {
  followFinger(canvas, input);
  const actions = Object.entries({
    Up: 'KeyR',
    Down: 'KeyC',
    Shoot: 'ControlLeft',
    Use: 'KeyE',
    '+': 'Equal',
    '−': 'Minus',
  });
  const buttons = h('div', { class: 'actions' }, ...actions.map(([label, code]) => action(input, label, code)));
  return h(
    'div',
    { class: 'touch', 'aria-hidden': true, oncontextmenu: (event: Event) => event.preventDefault() },
    stick(input),
    buttons,
  );
}
