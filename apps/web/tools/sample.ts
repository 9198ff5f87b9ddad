// The sample: the first maps of Freedoom 2 as they stand, and the lump that has their titles.
import { readWad, writeWad } from './wad';

const MAPS = 6;
const LUMPS_IN_A_MAP = 11;

export function sampleWad(iwad: Buffer): Buffer {
  const lumps = readWad(iwad);
  const first = lumps.findIndex(({ name }) => name === 'MAP01');
  const maps = lumps.slice(first, first + MAPS * LUMPS_IN_A_MAP);
  return writeWad([...maps, ...lumps.filter(({ name }) => name === 'DEHACKED')]);
}
