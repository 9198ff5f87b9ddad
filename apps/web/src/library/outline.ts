// A map's lines as SVG paths, in map units with north up.
import type { Box, Items } from './types';

type Spot = [x: number, south: number];

/** From src/check/report/plan_data.cpp. */
export interface PlanData {
  area: [Spot, Spot];
  vertices: Spot[];
  lines: [from: number, to: number, front: number | null, back: number | null][];
  sides: [sector: number | null][];
  things: Spot[];
  polyobjects: [Spot, Spot][];
}

export interface Plan {
  /** What a player can reach or see. */
  area: Box;
  walls: string;
  steps: string;
}

export interface Marks {
  path: string;
  box?: Box;
}

export const pathOfSegs = (segs: number[][]): string => segs.map((ends) => `M${ends.join(' ')}`).join('');

const segOf = ([x1, y1]: Spot, [x2, y2]: Spot): number[] => [x1, -y1, x2, -y2];

/** Around points that are listed as x, y, x, y. */
export function boxAround(numbers: ArrayLike<number>): Box {
  const box = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  for (let at = 0; at < numbers.length; at += 2) {
    const [x = 0, y = 0] = [numbers[at], numbers[at + 1]];
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.bottom = Math.min(box.bottom, y);
    box.top = Math.max(box.top, y);
  }
  return box;
}

export class Outline {
  constructor(private readonly data: PlanData) {}

  plan(): Plan {
    const isWall = ([, , front, back]: PlanData['lines'][number]) => front === null || back === null;
    const { area, polyobjects } = this.data;
    return {
      area: boxAround(segOf(...area)),
      walls: pathOfSegs([...this.lines(isWall), ...polyobjects.map((ends) => segOf(...ends))]),
      steps: pathOfSegs(this.lines((line) => !isWall(line))),
    };
  }

  /** A point is a seg with no length. */
  marks(items: Items): Marks {
    const [lines, sides, sectors] = [new Set(items.lines), new Set(items.sides), new Set(items.sectors)];
    const isMarked = (side: number | null) =>
      side !== null && (sides.has(side) || sectors.has(this.data.sides[side]?.[0] ?? -1));
    const points = (ids: number[] | undefined, all: Spot[]) =>
      (ids ?? []).flatMap((id) => (all[id] ? [segOf(all[id], all[id])] : []));
    const segs = [
      ...this.lines(([, , front, back], id) => lines.has(id) || isMarked(front) || isMarked(back)),
      ...points(items.things, this.data.things),
      ...points(items.vertices, this.data.vertices),
    ];
    return { path: pathOfSegs(segs), box: segs.length > 0 ? boxAround(segs.flat()) : undefined };
  }

  private lines(isWanted: (line: PlanData['lines'][number], id: number) => boolean): number[][] {
    const { lines, vertices } = this.data;
    return lines
      .filter(isWanted)
      .flatMap(([from, to]) => (vertices[from] && vertices[to] ? [segOf(vertices[from], vertices[to])] : []));
  }
}
