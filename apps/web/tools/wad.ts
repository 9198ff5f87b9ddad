// Just enough of a WAD's layout to put one together, for the sample and the tests.
export interface Lump {
  name: string;
  bytes: Buffer;
}

const HEADER = 12;
const ENTRY = 16;

export function readWad(wad: Buffer): Lump[] {
  return Array.from({ length: wad.readUInt32LE(4) }, (_, index) => {
    const entry = wad.readUInt32LE(8) + ENTRY * index;
    const start = wad.readUInt32LE(entry);
    return {
      name: wad.toString('latin1', entry + 8, entry + ENTRY).replace(/\0.*/s, ''),
      bytes: wad.subarray(start, start + wad.readUInt32LE(entry + 4)),
    };
  });
}

export function writeWad(lumps: Lump[]): Buffer {
  const directory = Buffer.alloc(ENTRY * lumps.length);
  let end = HEADER;
  lumps.forEach(({ name, bytes }, index) => {
    directory.writeUInt32LE(end, ENTRY * index);
    directory.writeUInt32LE(bytes.length, ENTRY * index + 4);
    directory.write(name, ENTRY * index + 8, 8, 'latin1');
    end += bytes.length;
  });
  const header = Buffer.alloc(HEADER, 'PWAD');
  header.writeUInt32LE(lumps.length, 4);
  header.writeUInt32LE(end, 8);
  return Buffer.concat([header, ...lumps.map(({ bytes }) => bytes), directory]);
}
