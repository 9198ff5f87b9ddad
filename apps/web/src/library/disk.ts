// The files that the library sees, in a Worker. They lie where the command line would find them, so it works the same.
import type { EmscriptenModule } from './emscripten';

export interface DiskFile {
  path: string;
  blob: Blob;
}

export const FREE_IWADS = ['freedoom1.wad', 'freedoom2.wad'] as const;
export type FreeIwad = (typeof FREE_IWADS)[number];

const WORKING_FOLDER = '/files';
const GAMES_FOLDER = '/usr/share/games/doom';

const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

export class Disk {
  /** Those that the library's own search has opened, in order. One that has not been supplied is empty. */
  opened = new Set<FreeIwad>();
  private readonly supplied = new Set<FreeIwad>();

  constructor(
    private readonly fs: EmscriptenModule['FS'],
    files: DiskFile[],
  ) {
    for (const folder of [WORKING_FOLDER, GAMES_FOLDER]) fs.mkdirTree(folder);
    fs.chdir(WORKING_FOLDER);
    for (const { path, blob } of files) {
      fs.mkdirTree(`${WORKING_FOLDER}/${path}`.replace(/\/[^/]*$/, ''));
      fs.writeFile(path, bytesOf(blob), { canOwn: true });
    }
    for (const name of FREE_IWADS) {
      fs.writeFile(`${GAMES_FOLDER}/${name}`, new Uint8Array());
      const { node } = fs.lookupPath(`${GAMES_FOLDER}/${name}`);
      node.stream_ops = { ...node.stream_ops, open: () => this.opened.add(name) };
    }
  }

  /** The first that was opened and has not been supplied. */
  get lacking(): FreeIwad | undefined {
    return [...this.opened].find((name) => !this.supplied.has(name));
  }

  supply(name: FreeIwad, blob: Blob): void {
    this.fs.writeFile(`${GAMES_FOLDER}/${name}`, bytesOf(blob), { canOwn: true });
    this.supplied.add(name);
  }
}
