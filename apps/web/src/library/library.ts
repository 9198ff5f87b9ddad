// The library in a Worker: one call at a time, each of which can be cancelled.
import type { DiskFile, FreeIwad } from './disk';
import { compiledLibrary, freeIwads } from './downloads';
import { Failure } from './failure';
import type { hostCalls } from './host';
import { Remote, type Calls, type ResultOf } from './remote';

/** Some work for the visitor. */
export interface Task {
  signal: AbortSignal;
  /** `doing` stands in for the task's own words. */
  report?: (fraction: number, doing?: string) => void;
}

// Only ending its Worker stops a call, and the next must then read the files again. Most are done sooner than that.
const GRACE_MS = 150;

export function unlessAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(new Failure('cancelled', 'cancelled'));
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export class Library<Served extends Calls> {
  private remote?: Remote<Served> & Remote<typeof hostCalls>;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly makeWorker: () => Worker,
    private readonly files: DiskFile[],
    private readonly onFreeIwad: (name: FreeIwad) => void = () => undefined,
  ) {}

  call<Name extends keyof Served & string>(
    task: Task,
    name: Name,
    ...given: Parameters<Served[Name]>
  ): Promise<ResultOf<Served[Name]>> {
    const turn = this.queue.then(() => this.callNow(task, name, given));
    this.queue = turn.catch(() => undefined);
    return unlessAborted(turn as Promise<ResultOf<Served[Name]>>, task.signal);
  }

  /** A later call starts it again. */
  stop(): void {
    this.remote?.end();
    this.remote = undefined;
  }

  private async callNow<Name extends keyof Served & string>(task: Task, name: Name, given: Parameters<Served[Name]>) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stopSoon = () => (timer = setTimeout(() => this.stop(), GRACE_MS));
    try {
      const remote = this.remote ?? (await this.start(task));
      for (;;) {
        task.signal.throwIfAborted();
        task.signal.addEventListener('abort', stopSoon);
        try {
          return await (remote as Remote<Served>).call(name, given, task.report);
        } catch (thrown) {
          if (!(thrown instanceof Failure) || thrown.code !== 'needs-art') throw thrown;
          await this.supply(remote, thrown.message as FreeIwad, task);
        }
      }
    } catch (thrown) {
      if (thrown instanceof Failure && thrown.needsRestart) this.stop();
      throw thrown;
    } finally {
      clearTimeout(timer);
      task.signal.removeEventListener('abort', stopSoon);
    }
  }

  private async start(task: Task) {
    task.signal.throwIfAborted();
    const compiled = await unlessAborted(compiledLibrary(), task.signal);
    const remote = new Remote(this.makeWorker()) as Remote<Served> & Remote<typeof hostCalls>;
    this.remote = remote;
    await (remote as Remote<typeof hostCalls>).call('start', [compiled, this.files]);
    return remote;
  }

  private async supply(remote: Remote<typeof hostCalls>, name: FreeIwad, task: Task): Promise<void> {
    const download = freeIwads[name];
    const report = (fraction: number) => task.report?.(fraction, `Fetching ${download.title}`);
    this.onFreeIwad(name);
    download.onProgress.add(report);
    try {
      await remote.call('supply', [name, await unlessAborted(download.get(), task.signal)]);
    } finally {
      download.onProgress.delete(report);
    }
  }
}
