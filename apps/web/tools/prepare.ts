// Fills generated/ with what the page takes from elsewhere: the library, its options, Freedoom and the licences.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { Abi } from '../src/library/abi';
import type { ModuleFactory } from '../src/library/emscripten';
import { sampleWad } from './sample';

const built = resolve('../../build/wasm');
const games = process.env.DOOMWADDIR ?? '/usr/share/games/doom';

// A host may not compress these, and some unpack a name that ends in .gz on the way. So the page does it all itself.
function pack(name: string, source: string, bytesOf: (whole: Buffer) => Uint8Array = (whole) => whole): void {
  const target = `generated/${name}.packed`;
  const newest = Math.max(statSync(source).mtimeMs, statSync('tools/sample.ts').mtimeMs);
  if ((statSync(target, { throwIfNoEntry: false })?.mtimeMs ?? 0) > newest) return;
  writeFileSync(target, gzipSync(bytesOf(readFileSync(source)), { level: 9 }));
}

async function schemaModule(): Promise<string> {
  const loader = (await import(pathToFileURL('generated/cleave.js').href)) as { default: ModuleFactory };
  const abi = await Abi.start(loader.default, await WebAssembly.compile(readFileSync(join(built, 'cleave.wasm'))));
  const { open, functions, commands } = abi.schema();
  const tree = functions.filter(({ name }) => name === 'build_nodes');
  const all = [{ name: 'open', options: open }, ...tree, ...commands];
  const names = all.map(({ name, options }) => `  ${name}: ${options.map((one) => `'${one.name}'`).join(' | ')};`);
  return `import type { Declared } from '../src/library/types';
export interface OptionNames {\n${names.join('\n')}\n}
export const declared: Record<keyof OptionNames, Declared[]> =
  ${JSON.stringify(Object.fromEntries(all.map(({ name, options }) => [name, options])))};\n`;
}

function licences(): string {
  const others = {
    Freedoom: '../../docs/pictures/LICENSE-freedoom.txt',
    'three.js': 'node_modules/three/LICENSE',
    fflate: 'node_modules/fflate/LICENSE',
  };
  const texts = Object.entries(others).map(([name, path]) => `==== ${name} ====\n\n${readFileSync(path, 'utf8')}\n\n`);
  return `\uFEFF${texts.join('')}${readFileSync(join(built, 'licences.txt'), 'utf8')}`;
}

mkdirSync('generated/public', { recursive: true });
// The loader names a file that it is never left to fetch, and Vite would look for that.
const loaderText = readFileSync(join(built, 'cleave.js'), 'utf8');
writeFileSync('generated/cleave.js', loaderText.replace(/new URL\((?=.cleave\.wasm)/, '$&/* @vite-ignore */ '));
writeFileSync(
  'generated/cleave.d.ts',
  "declare const factory: import('../src/library/emscripten').ModuleFactory;\nexport default factory;\n",
);
pack('cleave.wasm', join(built, 'cleave.wasm'));
for (const name of ['freedoom1.wad', 'freedoom2.wad']) pack(name, join(games, name));
pack('sample.wad', join(games, 'freedoom2.wad'), sampleWad);
writeFileSync('generated/options.ts', await schemaModule());
writeFileSync('generated/public/licences.txt', licences());
