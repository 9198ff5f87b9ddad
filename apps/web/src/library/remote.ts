// Calls from the page to a Worker.
import { Failure } from './failure';

export type Calls = Record<string, (...given: never[]) => unknown>;
export type ResultOf<Call extends Calls[string]> = Awaited<ReturnType<Call>>;

interface Question {
  id: number;
  name: string;
  given: never[];
}
type Answer = { id: number } & (
  { value: unknown } | { fraction: number } | { failure: { text: string; code: string; option: string } }
);

interface Waiting {
  resolve(value: never): void;
  reject(failure: Failure): void;
  onProgress?: (fraction: number) => void;
}

export class Remote<Served extends Calls> {
  private readonly waiting = new Map<number, Waiting>();
  private nextId = 0;
  private ended?: Failure;

  constructor(private readonly worker: Worker) {
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      const call = this.waiting.get(data.id);
      if ('fraction' in data) return call?.onProgress?.(data.fraction);
      this.waiting.delete(data.id);
      return 'failure' in data ? call?.reject(Failure.of(data.failure)) : call?.resolve(data.value as never);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Failure(event.message || 'a part of the page could not be loaded', 'system'));
    };
  }

  /** A canvas among `given` is handed over for good. */
  call<Name extends keyof Served & string>(
    name: Name,
    given: Parameters<Served[Name]>,
    onProgress?: (fraction: number) => void,
  ): Promise<ResultOf<Served[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.ended) throw this.ended;
      const id = this.nextId++;
      this.waiting.set(id, { resolve, reject, onProgress });
      const canvases = (given as unknown[]).filter((value) => value instanceof OffscreenCanvas);
      this.worker.postMessage({ id, name, given }, canvases);
    });
  }

  end(why = new Failure('cancelled', 'cancelled')): void {
    this.ended = why;
    this.worker.terminate();
    for (const call of this.waiting.values()) call.reject(why);
    this.waiting.clear();
  }
}

// The buffers in a result, which are moved and not copied.
function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (typeof value === 'object' && value !== null) for (const part of Object.values(value)) buffersIn(part, found);
  return found;
}

let current = 0;

/** In a Worker, for the call that is running. */
export function reportProgress(fraction: number): void {
  postMessage({ id: current, fraction } satisfies Answer);
}

/** In a Worker: answers the page. */
export function serve(calls: Calls): void {
  onmessage = async ({ data: { id, name, given } }: MessageEvent<Question>) => {
    current = id;
    try {
      const value = await calls[name]?.(...given);
      postMessage({ id, value } satisfies Answer, { transfer: [...buffersIn(value)] });
    } catch (thrown) {
      const { message: text, code, option } = Failure.from(thrown);
      postMessage({ id, failure: { text, code, option } } satisfies Answer);
    }
  };
}
