// Levels that are drawn for the tests, in UDMF.
import { writeWad } from '../tools/wad';

type Spot = [number, number];
type Fields = Record<string, string | number | boolean>;

class Drawing {
  private readonly blocks: string[] = ['namespace="doom";'];
  private readonly vertices = new Map<string, number>();
  private readonly counts = new Map<string, number>();

  add(kind: string, fields: Fields): number {
    const number = this.counts.get(kind) ?? 0;
    this.counts.set(kind, number + 1);
    this.blocks.push(
      `${kind}{${Object.entries(fields)
        .map(([key, value]) => `${key}=${JSON.stringify(value)};`)
        .join('')}}`,
    );
    return number;
  }

  sector(heightfloor: number, heightceiling: number): number {
    return this.add('sector', {
      heightfloor,
      heightceiling,
      texturefloor: 'FLOOR4_8',
      textureceiling: 'CEIL3_5',
      lightlevel: 192,
    });
  }

  /** With `front` on its right. */
  line(from: Spot, to: Spot, front: number, back?: number, { texture = 'STARTAN2', special = 0 } = {}): void {
    const ends = { v1: this.vertex(from), v2: this.vertex(to), special };
    if (back === undefined)
      return void this.add('linedef', {
        ...ends,
        blocking: true,
        sidefront: this.add('sidedef', { sector: front, texturemiddle: texture }),
      });
    const side = (sector: number) => this.add('sidedef', { sector, texturetop: texture, texturebottom: texture });
    this.add('linedef', { ...ends, twosided: true, sidefront: side(front), sideback: side(back) });
  }

  /** Clockwise, with `inner` inside. */
  lines(corners: Spot[], inner: number, outer?: number, look = {}): void {
    corners.slice(1).forEach((to, index) => this.line(corners[index] ?? to, to, inner, outer, look));
  }

  wad(start: Spot, map: string): Buffer {
    this.add('thing', {
      x: start[0],
      y: start[1],
      type: 1,
      single: true,
      skill1: true,
      skill2: true,
      skill3: true,
      skill4: true,
      skill5: true,
    });
    const lumps = { [map]: '', TEXTMAP: this.blocks.join('\n'), ENDMAP: '' };
    return writeWad(Object.entries(lumps).map(([name, text]) => ({ name, bytes: Buffer.from(text) })));
  }

  private vertex([x, y]: Spot): number {
    const number = this.vertices.get(`${x} ${y}`) ?? this.add('vertex', { x, y });
    this.vertices.set(`${x} ${y}`, number);
    return number;
  }
}

const square = (x: number, y: number, side: number): Spot[] => [
  [x, y],
  [x, y + side],
  [x + side, y + side],
  [x + side, y],
  [x, y],
];

/** The player faces a door, to the east. Behind it is sector 2, with a wall that lacks its texture, and an exit. */
export function doorLevel(map = 'MAP01'): Buffer {
  const drawing = new Drawing();
  const [first, door, second, step] = [
    drawing.sector(0, 128),
    drawing.sector(0, 0),
    drawing.sector(0, 128),
    drawing.sector(16, 128),
  ];
  drawing.lines(
    [
      [256, 0],
      [0, 0],
      [0, 256],
      [256, 256],
    ],
    first,
  );
  drawing.line([256, 256], [256, 0], first, door, { texture: 'BIGDOOR2', special: 31 });
  drawing.line([256, 256], [272, 256], door);
  drawing.line([272, 0], [256, 0], door);
  drawing.line([272, 0], [272, 256], second, door, { texture: 'BIGDOOR2', special: 31 });
  drawing.line([272, 256], [784, 256], second);
  drawing.line([784, 256], [784, 0], second, undefined, { texture: 'SW1BRN1', special: 11 });
  drawing.line([784, 0], [272, 0], second, undefined, { texture: '-' });
  drawing.lines(square(500, 20, 64), step, second);
  return drawing.wad([200, 128], map);
}

/** A hall with steps of several heights in rows: four lines for each of `side` squared. */
export function hallOfSteps(side: number): Buffer {
  const drawing = new Drawing();
  const hall = drawing.sector(0, 192);
  drawing.lines(square(-64, -64, 128 * side + 64), hall);
  for (let step = 0; step < side * side; ++step) {
    drawing.lines(
      square(128 * (step % side), 128 * Math.floor(step / side), 64),
      drawing.sector(4 + 4 * (step % 6), 192),
      hall,
    );
  }
  return drawing.wad([-32, -32], 'MAP01');
}
