// The calls of cleave.h, with JavaScript's values. A pointer has four bytes.
import type { EmscriptenModule, ModuleFactory, Pointer } from './emscripten';
import { Failure } from './failure';
import type { NamedBytes, Schema, Values } from './types';

export type Handle = number;

export interface Outcome<Json> {
  json: Json;
  files: NamedBytes[];
}

/** The arrays of cleave_nodes, copied. */
export interface NodeArrays {
  vertices: Float64Array;
  segs: Uint32Array;
  subsectors: Uint32Array;
  nodes: DataView;
  root: number;
}
export const WORDS_IN_SEG = 5;
export const WORDS_IN_SUBSECTOR = 3;
export const BYTES_IN_NODE = 56;

export class Abi {
  /** Returns whether to cancel. */
  onProgress: (fraction: number) => boolean = () => false;

  private readonly control: Pointer;
  private readonly error: Pointer;
  private readonly inputs: Pointer;

  static async start(factory: ModuleFactory, compiled: WebAssembly.Module): Promise<Abi> {
    const module = await new Promise<EmscriptenModule>((resolve, reject) => {
      factory({
        instantiateWasm: (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done, reject),
      }).then(resolve, reject);
    });
    return new Abi(module);
  }

  private constructor(readonly module: EmscriptenModule) {
    this.control = module._malloc(12);
    this.error = module._malloc(4);
    this.inputs = module._malloc(4);
    const progress = module.addFunction((fraction) => Number(this.onProgress(fraction)), 'idi');
    this.words(this.control, 3).set([1, progress, 0]);
  }

  schema(): Schema {
    return JSON.parse(this.module.UTF8ToString(this.module._cleave_schema())) as Schema;
  }

  open(path: string, options: Values): Handle {
    return this.invoke((text) =>
      this.module._cleave_open(text(path), 0, 0, text(JSON.stringify(options)), ...this.last),
    );
  }

  openMap(file: Handle, name: string): Handle {
    return this.invoke((text) => this.module._cleave_open_map(file, text(name), ...this.last));
  }

  free(handle: Handle): void {
    this.module._cleave_free(handle);
  }

  run<Json>(command: string, input: string, options: Values): Outcome<Json> {
    const json = JSON.stringify({ ...options, 'to-memory': true });
    return this.take(
      this.invoke((text) => {
        const path = text(input);
        this.words(this.inputs, 1)[0] = path;
        return this.module._cleave_run(text(command), this.inputs, 1, 0, 0, text(json), ...this.last);
      }),
    );
  }

  call<Json>(name: string, subject: Handle, options: Values): Outcome<Json> {
    return this.take(this.callForHandle(name, subject, options));
  }

  /** One of those in wasm/calls.hpp. */
  webCall<Json>(name: string, subject: Handle, given: unknown): Outcome<Json> {
    const json = JSON.stringify(given);
    return this.take(this.invoke((text) => this.module._web_call(text(name), subject, text(json), ...this.last)));
  }

  buildNodes(map: Handle, options: Values): NodeArrays {
    const result = this.callForHandle('build_nodes', map, options);
    try {
      const fields = this.module._cleave_get_nodes(result);
      const array = (index: number, itemSize: number) => {
        const start = this.word(fields, 2 * index);
        return this.module.HEAPU8.slice(start, start + itemSize * this.word(fields, 2 * index + 1)).buffer;
      };
      return {
        vertices: new Float64Array(array(0, 16)),
        segs: new Uint32Array(array(1, 4 * WORDS_IN_SEG)),
        subsectors: new Uint32Array(array(2, 4 * WORDS_IN_SUBSECTOR)),
        nodes: new DataView(array(3, BYTES_IN_NODE)),
        root: this.word(fields, 8),
      };
    } finally {
      this.free(result);
    }
  }

  private callForHandle(name: string, subject: Handle, options: Values): Handle {
    const json = JSON.stringify(options);
    return this.invoke((text) => this.module._cleave_call(text(name), subject, 0, text(json), ...this.last));
  }

  /** The two arguments that end every call. */
  private get last(): [Pointer, Pointer] {
    return [this.control, this.error];
  }

  // Never kept, since the memory moves when it grows.
  private words(start: Pointer, count: number): Uint32Array {
    return new Uint32Array(this.module.HEAPU8.buffer, start, count);
  }

  private word(struct: Pointer, index: number): number {
    return this.words(struct + 4 * index, 1)[0] ?? 0;
  }

  private text(struct: Pointer, index: number): string {
    return this.module.UTF8ToString(this.word(struct, index));
  }

  private invoke(call: (text: (value: string) => Pointer) => Handle): Handle {
    const lent: Pointer[] = [];
    const handle = call((value) => {
      const pointer = this.module.stringToNewUTF8(value);
      lent.push(pointer);
      return pointer;
    });
    for (const pointer of lent) this.module._free(pointer);
    if (handle !== 0) return handle;
    const error = this.word(this.error, 0);
    const failure = new Failure(this.text(error, 1), this.text(error, 2), this.text(error, 8));
    this.free(error);
    throw failure;
  }

  private take<Json>(result: Handle): Outcome<Json> {
    try {
      const files: NamedBytes[] = [];
      for (let file; (file = this.module._cleave_get_file(result, files.length)) !== 0;) {
        const start = this.word(file, 1);
        files.push({ name: this.text(file, 0), bytes: this.module.HEAPU8.slice(start, start + this.word(file, 2)) });
      }
      return {
        json: JSON.parse(this.module.UTF8ToString(this.module._cleave_get_json(result)) || 'null') as Json,
        files,
      };
    } finally {
      this.free(result);
    }
  }
}
