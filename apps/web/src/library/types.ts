// The library's JSON, as far as the page reads it. docs/programmers/c.md and the commands' pages describe it.
export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

/** As a user would type it; a list is a flag that is repeated. */
export type Value = string | boolean | string[];
export type Values = Partial<Record<string, Value>>;

export interface Declared {
  name: string;
  type: 'flag' | 'integer' | 'number' | 'choice' | 'text' | 'list';
  help: string;
  placeholder: string;
  group: string;
  default: string;
  is_required: boolean;
  is_common: boolean;
  is_input: boolean;
  choices?: string[];
  range?: [number, number];
}

export interface Schema {
  open: Declared[];
  functions: { name: string; options: Declared[] }[];
  commands: { name: string; options: Declared[] }[];
}

export interface Diagnostic {
  kind: 'error' | 'warning' | 'note';
  code: string;
  text: string;
  option: string;
}

export interface Report<Result> {
  status: 'done' | 'found-errors' | 'failed';
  results: Result[];
  text: string;
  diagnostics: Diagnostic[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Viewpoint extends Point {
  degrees: number;
}

export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export interface SortedFile {
  path: string;
  role: 'maps' | 'tiles' | 'iwad' | 'art' | 'palette' | 'settings' | 'other';
  game: string | null;
  failure: string | null;
}

/** What a cleave.toml sets. */
export interface Settings {
  /** Empty if there is none. */
  file: string;
  commands: Partial<Record<string, Values>>;
  /** By option, the files that it names. */
  paths: Partial<Record<string, string[]>>;
  missing: string[];
}

export interface MapInfo {
  map: string;
  format: 'doom' | 'hexen' | 'udmf' | 'tiles';
  title?: string;
  failure?: string;
  lines?: number;
  sectors?: number;
  bounds?: Box;
  /** Of a tile map. */
  width?: number;
  height?: number;
}

/** The parts of a map that a finding is about. */
export type Items = Partial<Record<'lines' | 'sides' | 'sectors' | 'things' | 'vertices', number[]>>;

export interface Finding extends Items, Partial<Point> {
  map: string;
  kind: 'error' | 'warning' | 'trick' | 'repair';
  code: string;
  message: string;
  view?: Viewpoint;
}

export interface FindingView extends Viewpoint {
  has_undrawn_pixels: boolean;
}

export interface Plot {
  worst?: (Viewpoint & { count: number })[];
  verdict?: string;
  steps?: (Point & { number: number; kind: string; text: string; line?: number })[];
  stop?: Point & Items;
}

/** A point on it, and its direction. */
export interface Partition extends Point {
  dx: number;
  dy: number;
}

export interface Candidate extends Partition {
  line: number | null;
  right: number;
  left: number;
  cuts: number;
  cost: number | null;
  is_chosen: boolean;
}

export interface Split {
  right: [number, number, number, number][];
  left: [number, number, number, number][];
  cuts: Point[];
  candidates: Candidate[];
  reason: string;
  rule: string;
}
