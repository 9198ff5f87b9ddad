// What cleave.js gives, as far as the page uses it. wasm/CMakeLists.txt lists the exports.
export type Pointer = number;

export interface FileNode {
  stream_ops: { open?: () => void };
}

export interface EmscriptenModule {
  HEAPU8: Uint8Array<ArrayBuffer>;
  UTF8ToString(text: Pointer): string;
  stringToNewUTF8(text: string): Pointer;
  addFunction(callback: (fraction: number) => number, signature: 'idi'): Pointer;
  FS: {
    mkdirTree(path: string): void;
    chdir(path: string): void;
    writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
    lookupPath(path: string): { node: FileNode };
  };
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
    makeContextCurrent(handle: number): void;
  };
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;
  _cleave_schema(): Pointer;
  _cleave_open(...values: number[]): Pointer;
  _cleave_open_map(...values: number[]): Pointer;
  _cleave_call(...values: number[]): Pointer;
  _cleave_run(...values: number[]): Pointer;
  _web_call(...values: number[]): Pointer;
  _cleave_get_json(result: Pointer): Pointer;
  _cleave_get_file(result: Pointer, index: number): Pointer;
  _cleave_get_nodes(result: Pointer): Pointer;
  _cleave_free(handle: Pointer): number;
}

export type ModuleFactory = (settings: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}) => Promise<EmscriptenModule>;
