// A model that the visitor can turn.
import { Failure } from '../library/failure';
import { unlessAborted } from '../library/library';
import { Remote } from '../library/remote';
import { clamp, h, labelled, onResize, show, sizeInPixels } from '../ui/dom';
import { followGestures } from '../ui/gestures';
import { START, type Orbit } from './orbit';
import type { PreviewCalls } from './worker';

const RADIANS_PER_PIXEL = 0.008;

export class Preview {
  readonly element: HTMLElement;
  private readonly canvas = h('canvas');
  private readonly remote = new Remote<PreviewCalls>(
    new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  private attached?: Promise<void>;
  private orbit: Orbit = { ...START, apart: 0, exposure: 1 };
  private state: 'idle' | 'drawing' | 'stale' = 'idle';

  constructor(label: string, until: AbortSignal) {
    const buttons = followGestures(this.canvas, label, {
      drag: ({ x, y }, isSecond) => {
        const { yaw, pitch, right, up, zoom } = this.orbit;
        const radii = 2 / this.canvas.clientHeight / zoom;
        if (isSecond) this.set({ right: right - x * radii, up: up + y * radii });
        else
          this.set({
            yaw: yaw - x * RADIANS_PER_PIXEL,
            pitch: clamp(pitch + y * RADIANS_PER_PIXEL, -Math.PI / 2, Math.PI / 2),
          });
      },
      zoom: (factor) => this.set({ zoom: clamp(this.orbit.zoom * factor, 0.3, 200) }),
      reset: () => this.set(START),
    });
    const hint = h('p', { class: 'hint' }, 'Drag to turn. Shift or two fingers move it.');
    this.element = h('div', { class: 'fills' }, this.canvas, buttons, hint);
    onResize(this.canvas, until, () => this.set({}));
    until.addEventListener('abort', () => this.remote.end());
  }

  /** The file can still be downloaded if it cannot be shown, so that is no failure. */
  async show(file: File | undefined, signal: AbortSignal): Promise<void> {
    if (!file) return;
    try {
      await (this.attached ??= this.remote.call('attach', [this.canvas.transferControlToOffscreen()]));
      signal.throwIfAborted();
      await unlessAborted(this.remote.call('load', [file]), signal);
      this.element.querySelector('.empty')?.remove();
      this.set({});
    } catch (thrown) {
      signal.throwIfAborted();
      const note =
        this.element.querySelector('.empty') ?? this.element.appendChild(h('p', { class: 'empty', role: 'status' }));
      show(note, `No preview: ${Failure.from(thrown).message}`);
    }
  }

  /** Lays a slider from 0 to 1 over the picture. */
  addSlider(label: string, value: number, meaning: (value: number) => Partial<Orbit>): void {
    const slider = h('input', { type: 'range', min: 0, max: 1, step: 0.02, value });
    slider.oninput = () => this.set(meaning(slider.valueAsNumber));
    this.element.append(h('div', { class: 'overlay' }, labelled(label, slider)));
    this.set(meaning(value));
  }

  private set(changes: Partial<Orbit>): void {
    this.orbit = { ...this.orbit, ...changes };
    if (this.state === 'idle') void this.draw();
    else this.state = 'stale';
  }

  // One frame at a time, so that a slow one skips the moves that came meanwhile.
  private async draw(): Promise<void> {
    this.state = 'drawing';
    await this.remote.call('draw', [this.orbit, ...sizeInPixels(this.canvas)]).catch(() => undefined);
    const isStale = (this.state as Preview['state']) === 'stale';
    this.state = 'idle';
    if (isStale) this.set({});
  }
}
