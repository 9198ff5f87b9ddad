// Draws on a plan. Places are in map units, and sizes in pixels. An ink is a colour of style/theme.css.
import type { Partition, Point, Viewpoint } from '../library/types';

export type Ink =
  'wall' | 'step' | 'text' | 'stage' | 'accent' | 'error' | 'warning' | 'trick' | 'repair' | 'right' | 'left';

export function polygonPath(corners: ArrayLike<number>, path = new Path2D()): Path2D {
  for (let at = 0; at < corners.length; at += 2)
    path[at === 0 ? 'moveTo' : 'lineTo'](corners[at] ?? 0, corners[at + 1] ?? 0);
  return path;
}

export class Pen {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly scale: number,
    private readonly style: CSSStyleDeclaration,
  ) {
    context.lineJoin = 'round';
  }

  stroke(path: Path2D, ink: Ink, width: number, dashes: number[] = []): void {
    const { context, scale } = this;
    // Round ends are dear, and show only on a thick line.
    Object.assign(context, {
      strokeStyle: this.colour(ink),
      lineWidth: width / scale,
      lineCap: width > 2 ? 'round' : 'butt',
    });
    context.setLineDash(dashes.map((length) => length / scale));
    context.stroke(path);
  }

  fill(path: Path2D, ink: Ink, opacity = 1): void {
    Object.assign(this.context, { fillStyle: this.colour(ink), globalAlpha: opacity });
    this.context.fill(path);
    this.context.globalAlpha = 1;
  }

  dots(places: Point[], ink: Ink, radius: number): void {
    const path = new Path2D();
    for (const { x, y } of places) {
      path.moveTo(x + radius / this.scale, y);
      path.arc(x, y, radius / this.scale, 0, 2 * Math.PI);
    }
    this.stroke(path, 'stage', 3);
    this.fill(path, ink);
  }

  badge(at: Point, text: string, ink: Ink, radius = 10): void {
    const { context } = this;
    this.dots([at], ink, radius);
    context.save();
    context.translate(at.x, at.y);
    context.scale(1 / this.scale, -1 / this.scale);
    Object.assign(context, {
      fillStyle: this.colour('stage'),
      font: `600 ${radius + 1}px system-ui`,
      textAlign: 'center',
      textBaseline: 'middle',
    });
    context.fillText(text, 0, 0.5);
    context.restore();
  }

  /** The quarter turn that a viewer sees. */
  wedge({ x, y, degrees }: Viewpoint, ink: Ink): void {
    const path = new Path2D();
    path.moveTo(x, y);
    path.arc(x, y, 44 / this.scale, ((degrees - 45) * Math.PI) / 180, ((degrees + 45) * Math.PI) / 180);
    this.fill(path, ink, 0.3);
    this.dots([{ x, y }], ink, 4);
  }

  /** As much of an endless line as lies in a convex cell. */
  lineWithin(line: Partition, corners: Float32Array, ink: Ink, width: number, dashes?: number[]): void {
    const along: number[] = [];
    for (let at = 0; at < corners.length; at += 2) {
      const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = [at, at + 1, at + 2, at + 3].map(
        (index) => corners[index % corners.length],
      );
      const slant = line.dx * (y2 - y1) - line.dy * (x2 - x1);
      const share = ((x1 - line.x) * line.dy - (y1 - line.y) * line.dx) / slant;
      if (share > -1e-4 && share < 1 + 1e-4)
        along.push(((x1 - line.x) * (y2 - y1) - (y1 - line.y) * (x2 - x1)) / slant);
    }
    if (along.length === 0) return;
    const ends = [Math.min(...along), Math.max(...along)].flatMap((share) => [
      line.x + share * line.dx,
      line.y + share * line.dy,
    ]);
    this.stroke(polygonPath(ends), ink, width, dashes);
  }

  private colour(ink: Ink): string {
    return this.style.getPropertyValue(`--${ink}`);
  }
}
