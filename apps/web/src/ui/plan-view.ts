// A map's plan that pans and zooms, for a part to draw on.
import type { Plan } from '../library/outline';
import type { Box, Point } from '../library/types';
import { clamp, h, onResize, pixelRatio } from './dom';
import { followGestures } from './gestures';
import { Pen } from './pen';

const MARGIN = 24;
// In pixels to a map unit.
const LEAST_SCALE = 0.002;
const MOST_SCALE = 64;

export class PlanView {
  readonly element: HTMLElement;
  /** Over the plan. */
  draw: (pen: Pen) => void = () => undefined;
  /** Under it. */
  drawGround: (pen: Pen) => void = () => undefined;
  /** `reach` is a finger's, in map units. */
  onTap: (at: Point, reach: number) => void = () => undefined;
  isFaint = false;

  private readonly canvas = h('canvas');
  private plan?: { area: Box; walls: Path2D; steps: Path2D };
  private centre: Point = { x: 0, y: 0 };
  private scale = 1;
  /** Until the visitor moves it, this stays in view at any size. */
  private framed?: Box;
  private isDue = false;

  constructor(label: string, until: AbortSignal) {
    const buttons = followGestures(this.canvas, label, {
      drag: (by) =>
        this.move({ x: this.centre.x - by.x / this.scale, y: this.centre.y + by.y / this.scale }, this.scale),
      zoom: (factor, about) => {
        const held = this.mapPoint(about);
        const scale = clamp(this.scale * factor, LEAST_SCALE, MOST_SCALE);
        const share = this.scale / scale;
        this.move(
          { x: held.x + (this.centre.x - held.x) * share, y: held.y + (this.centre.y - held.y) * share },
          scale,
        );
      },
      reset: () => this.frame(),
      tap: (at) => this.onTap(this.mapPoint(at), 18 / this.scale),
    });
    this.element = h('div', { class: 'fills' }, this.canvas, buttons);
    onResize(this.canvas, until, () => this.paint());
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.redraw(), { signal: until });
  }

  show({ area, walls, steps }: Plan): void {
    const isFirst = !this.plan;
    this.plan = { area, walls: new Path2D(walls), steps: new Path2D(steps) };
    if (isFirst) this.frame();
  }

  /** By default, the whole. `least` map units stay in view both ways. */
  frame(box = this.plan?.area, least = 256): void {
    if (!box) return;
    const across = Math.max(least - (box.right - box.left), 0) / 2;
    const along = Math.max(least - (box.top - box.bottom), 0) / 2;
    this.framed = {
      left: box.left - across,
      right: box.right + across,
      bottom: box.bottom - along,
      top: box.top + along,
    };
    this.redraw();
  }

  redraw(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => this.paint());
  }

  private move(centre: Point, scale: number): void {
    [this.centre, this.scale, this.framed] = [centre, scale, undefined];
    this.redraw();
  }

  private mapPoint({ x, y }: Point): Point {
    const { clientWidth, clientHeight } = this.canvas;
    return {
      x: this.centre.x + (x - clientWidth / 2) / this.scale,
      y: this.centre.y - (y - clientHeight / 2) / this.scale,
    };
  }

  private paint(): void {
    this.isDue = false;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const context = this.canvas.getContext('2d');
    if (!context || !this.plan || width <= 2 * MARGIN || height <= 2 * MARGIN) return;
    if (this.framed) {
      const { left, bottom, right, top } = this.framed;
      this.centre = { x: (left + right) / 2, y: (bottom + top) / 2 };
      this.scale = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (top - bottom));
    }
    const ratio = pixelRatio();
    [this.canvas.width, this.canvas.height] = [width * ratio, height * ratio];
    context.scale(ratio, ratio);
    context.translate(width / 2, height / 2);
    context.scale(this.scale, -this.scale);
    context.translate(-this.centre.x, -this.centre.y);
    const pen = new Pen(context, this.scale, getComputedStyle(this.canvas));
    this.drawGround(pen);
    pen.stroke(this.plan.steps, 'step', 1);
    pen.stroke(this.plan.walls, this.isFaint ? 'step' : 'wall', this.isFaint ? 1 : 1.25);
    this.draw(pen);
  }
}
