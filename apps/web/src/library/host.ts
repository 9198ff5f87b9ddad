// What every Worker that runs the library has.
import factory from '../../generated/cleave.js';
import { Abi } from './abi';
import { Disk, type DiskFile, type FreeIwad } from './disk';
import { Failure } from './failure';
import { reportProgress } from './remote';

let host: { abi: Abi; disk: Disk } | undefined;

export function started(): { abi: Abi; disk: Disk } {
  if (!host) throw new Failure('the library has not started', 'system');
  return host;
}

/** If the library looked for Freedoom before it had come, the result is dropped, and the page is asked for it. */
export function withArt<Result>(work: (abi: Abi) => Result): Result {
  const { abi, disk } = started();
  const requireArt = () => {
    if (disk.lacking) throw new Failure(disk.lacking, 'needs-art');
  };
  disk.opened.clear();
  try {
    return work(abi);
  } finally {
    requireArt();
  }
}

export const hostCalls = {
  async start(compiled: WebAssembly.Module, files: DiskFile[]): Promise<void> {
    const abi = await Abi.start(factory, compiled);
    const disk = new Disk(abi.module.FS, files);
    abi.onProgress = (fraction) => {
      reportProgress(fraction);
      return disk.lacking !== undefined;
    };
    host = { abi, disk };
  },

  supply(name: FreeIwad, blob: Blob): void {
    started().disk.supply(name, blob);
  },
};
