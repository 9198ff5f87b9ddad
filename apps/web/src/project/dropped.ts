// From what was dropped or chosen to files with paths.
import type { DiskFile } from '../library/disk';
import { Failure } from '../library/failure';

const MOST_FILES = 50_000;
const MOST_BYTES = 1e9;

interface Named {
  path: string;
  file: File;
}

function requireFew(count: number): void {
  if (count > MOST_FILES)
    throw new Failure(`That is over ${MOST_FILES.toLocaleString('en')} files, the most that the page takes.`);
}

async function addEntry(entry: FileSystemEntry, found: Named[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    requireFew(found.push({ path: entry.fullPath.slice(1), file }));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    // The library skips what is hidden, and .git may be larger than all the rest.
    await Promise.all(batch.filter(({ name }) => !name.startsWith('.')).map((child) => addEntry(child, found)));
  }
}

// Copies, since a browser can no longer read a file once an editor has saved it again.
async function copiesOf(files: Named[]): Promise<DiskFile[]> {
  requireFew(files.length);
  if (files.length === 0) throw new Failure('There are no files in that.');
  if (files.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES) {
    throw new Failure(
      `That is over ${MOST_BYTES / 1e9} GB, the most that the page takes. The command line takes more.`,
    );
  }
  return Promise.all(
    files.map(async ({ path, file }) => {
      try {
        return { path, blob: new Blob([await file.arrayBuffer()]) };
      } catch (thrown) {
        throw new Failure(`${path}: cannot read: ${Failure.from(thrown).message}`);
      }
    }),
  );
}

export function chosenFiles(list: FileList): Promise<DiskFile[]> {
  const files = [...list].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return copiesOf(files.filter(({ path }) => !path.includes('/.')));
}

/** To be called while the event is being handled. */
export async function droppedFiles(transfer: DataTransfer): Promise<DiskFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(transfer.files);
  const found: Named[] = [];
  await Promise.all(entries.map((entry) => addEntry(entry, found)));
  return copiesOf(found);
}
