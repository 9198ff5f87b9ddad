// The large files that come with the page. Each is fetched once, when it is first needed.
import wasmUrl from '../../generated/cleave.wasm.packed?url';
import freedoom1Url from '../../generated/freedoom1.wad.packed?url';
import freedoom2Url from '../../generated/freedoom2.wad.packed?url';
import sampleUrl from '../../generated/sample.wad.packed?url';
import { Failure } from './failure';
import type { FreeIwad } from './disk';

class Download {
  onProgress = new Set<(fraction: number) => void>();
  private started?: Promise<Blob>;

  constructor(
    private readonly url: string,
    readonly title: string,
  ) {}

  get(): Promise<Blob> {
    this.started ??= this.fetch().catch((thrown: unknown) => {
      this.started = undefined;
      throw new Failure(`${this.title} could not be fetched: ${Failure.from(thrown).message}`);
    });
    return this.started;
  }

  private async fetch(): Promise<Blob> {
    const response = await fetch(this.url);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const size = Number(response.headers.get('content-length'));
    let got = 0;
    const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
      transform: (chunk, next) => {
        got += chunk.length;
        if (size > 0) for (const report of this.onProgress) report(Math.min(got / size, 1));
        next.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'))).blob();
  }
}

export const sample = new Download(sampleUrl, 'The sample');
export const freeIwads: Record<FreeIwad, Download> = {
  'freedoom1.wad': new Download(freedoom1Url, 'Freedoom’s art'),
  'freedoom2.wad': new Download(freedoom2Url, 'Freedoom’s art'),
};

const wasm = new Download(wasmUrl, 'cleave');
let compiled: Promise<WebAssembly.Module> | undefined;

export async function compiledLibrary(): Promise<WebAssembly.Module> {
  const blob = await wasm.get();
  compiled ??= blob
    .arrayBuffer()
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((thrown: unknown) => {
      throw new Failure(`This browser cannot run cleave; a newer one will. (${Failure.from(thrown).message})`);
    });
  return compiled;
}
