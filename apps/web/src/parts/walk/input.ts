// The keyboard and the mouse, as the events of src/viewer/core/input.hpp.
import { pixelRatio } from '../../ui/dom';
import { placeIn } from '../../ui/gestures';

type Pair = [number, number];

export type InputEvent =
  | { type: 'down'; key: number; shift?: boolean; alt?: boolean; repeat?: boolean; at?: Pair }
  | { type: 'up'; key: number }
  | { type: 'move'; at: Pair; by: Pair }
  | { type: 'look'; by: Pair }
  | { type: 'wheel'; notches: number; at: Pair }
  | { type: 'focus'; on: boolean };

const counting = (codes: string, first: number) =>
  codes.split(' ').map((code, index): [string, number] => [code, first + index]);

// USB HID usage ids by KeyboardEvent.code, and the mouse's buttons as the viewer numbers them.
const KEYS = new Map([
  ...counting('ABCDEFGHIJKLMNOPQRSTUVWXYZ'.replace(/./g, 'Key$& ').trim(), 4),
  ...counting('Digit0 Enter Escape Backspace Tab Space Minus Equal', 39),
  ...counting('F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12', 58),
  ...counting('Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp', 74),
  ...counting('NumpadSubtract NumpadAdd NumpadEnter', 86),
  ...counting('ControlLeft ShiftLeft', 224),
  ...counting('ControlRight ShiftRight', 228),
  ...counting('MouseLeft MouseRight', 512),
]);

export class Input {
  /** Whether the viewer wants the mouse for looking, as it does in first person. */
  looks = false;
  private events: InputEvent[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {
    canvas.onkeydown = canvas.onkeyup = (event) => this.key(event);
    canvas.onfocus = canvas.onblur = ({ type }) => this.push({ type: 'focus', on: type === 'focus' });
    canvas.oncontextmenu = (event) => event.preventDefault();
    // Pointer events tell of only the first button that goes down.
    canvas.onmousedown = canvas.onmouseup = (event) => this.mouseButton(event);
    canvas.onmousemove = (event) => {
      const ratio = pixelRatio();
      if (this.hasMouse || (this.looks && event.buttons !== 0))
        this.push({ type: 'look', by: [event.movementX, event.movementY] });
      else this.push({ type: 'move', at: this.pixelOf(event), by: [event.movementX * ratio, event.movementY * ratio] });
    };
    canvas.addEventListener(
      'wheel',
      (event) => {
        if (this.looks || document.activeElement !== canvas) return;
        event.preventDefault();
        this.push({ type: 'wheel', notches: -Math.sign(event.deltaY), at: this.pixelOf(event) });
      },
      { passive: false },
    );
  }

  get hasMouse(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  push(event: InputEvent): void {
    this.events.push(event);
  }

  hold(code: string, isDown: boolean, at?: Pair): void {
    this.push({ type: isDown ? 'down' : 'up', key: KEYS.get(code) ?? 0, at });
  }

  tap(code: string): void {
    this.hold(code, true);
    this.hold(code, false);
  }

  take(): InputEvent[] {
    return this.events.splice(0);
  }

  pixelOf(event: MouseEvent): Pair {
    const { x, y } = placeIn(this.canvas, event);
    return [x * pixelRatio(), y * pixelRatio()];
  }

  // Tab must be able to leave the picture, so M is the automap too.
  private key(event: KeyboardEvent): void {
    const key = KEYS.get(event.code === 'KeyM' ? 'Tab' : event.code);
    const isBrowsers =
      (event.code === 'Tab' && !this.hasMouse) || event.metaKey || (event.altKey && event.code !== 'Enter');
    if (key === undefined) return;
    if (event.type === 'keyup') {
      this.push({ type: 'up', key });
      return;
    }
    if (isBrowsers) return;
    event.preventDefault();
    this.push({ type: 'down', key, shift: event.shiftKey, alt: event.altKey, repeat: event.repeat });
  }

  private mouseButton(event: MouseEvent): void {
    const isDown = event.type === 'mousedown';
    // Where the browser refuses the mouse, dragging looks around.
    if (isDown && this.looks && !this.hasMouse)
      Promise.resolve(this.canvas.requestPointerLock()).catch(() => undefined);
    else if (event.button <= 2) this.hold(event.button === 0 ? 'MouseLeft' : 'MouseRight', isDown, this.pixelOf(event));
  }
}
