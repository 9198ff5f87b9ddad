// What is dropped, fetched and remembered.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { zipSync } from 'fflate';
import { readWad, writeWad } from '../tools/wad';
import { doorLevel } from './levels';
import { BUILT } from '../tools/site';
import { GAMES, test } from './visitor';

const FREEDOOM = /freedoom/;

test('the code is under 3 MB, and the sample shows before 4 MB have come', async ({ visitor }) => {
  const code = readdirSync(join(BUILT, 'assets')).filter((name) => !name.includes('.wad'));
  const sizes = code.map((name) => gzipSync(readFileSync(join(BUILT, 'assets', name))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(3e6);
  visitor.site.broken = FREEDOOM;
  await visitor.openSample();
  expect(visitor.site.served.reduce((sum, { size }) => sum + size, 0)).toBeLessThan(4e6);
});

test('Freedoom comes when art is needed, for the game of the map, and a failure can be tried again', async ({
  visitor,
  page,
}) => {
  await page.goto(`${visitor.site.url}#/nodes`);
  await visitor.open(visitor.write('episode.wad', doorLevel('E1M1')));
  await visitor.settled();
  await visitor.go('Laser');
  expect(visitor.fetched(FREEDOOM)).toBe(0);

  visitor.site.broken = FREEDOOM;
  await page.getByRole('link', { name: 'Model' }).click();
  await expect(page.getByRole('alert')).toContainText('could not be fetched: the server answered 503');
  visitor.site.broken = undefined;
  await page.getByRole('button', { name: 'Try again' }).click();
  await visitor.settled();
  await expect(page.locator('.art-note')).toContainText('the art is Freedoom’s');
  expect(await visitor.expectSameDownload()).toContain('--iwad freedoom1.wad');
  expect([visitor.fetched(/freedoom1/), visitor.fetched(/freedoom2/)]).toEqual([1, 0]);
});

test('an IWAD and options are remembered until they are forgotten', async ({ visitor, page }) => {
  const flat = { name: 'FLOOR4_8', bytes: Buffer.alloc(4096, 176) };
  const [start, end] = ['FF_START', 'FF_END'].map((name) => ({ name, bytes: Buffer.alloc(0) }));
  visitor.write('my textures.wad', writeWad([start ?? flat, flat, end ?? flat]));
  await visitor.open(
    'my textures.wad',
    visitor.copy(`${GAMES}/freedm.wad`, 'mine.wad'),
    visitor.write('door.wad', doorLevel()),
    visitor.write('door.txt', 'Title: Door'),
  );
  await visitor.go('Model');
  await visitor.set({ things: 'none' });
  expect(await visitor.expectSameDownload()).toContain('--things none --iwad mine.wad --file "my textures.wad"');

  await page.reload();
  await visitor.open('door.wad');
  await visitor.settled();
  expect(await visitor.expectSameDownload()).toContain('--things none --iwad mine.wad -o');
  expect(visitor.fetched(FREEDOOM)).toBe(0);

  await page.getByRole('button', { name: /^Files/ }).click();
  await page.getByRole('button', { name: 'Forget them' }).click();
  await expect(page.getByRole('dialog')).toContainText('Nothing is remembered');
  await page.reload();
  await visitor.open('door.wad');
  await visitor.settled();
  expect(await visitor.expectSameDownload()).toContain('--map MAP01 --iwad freedoom2.wad -o');
});

test('settings that an earlier version stored are taken, as far as they still hold', async ({ visitor, page }) => {
  await page.evaluate(() => {
    localStorage.setItem('cleave.options.print', '{"width":"120","style":"gone","no-such-option":true}');
    localStorage.setItem('cleave.options.laser', 'not JSON');
  });
  await visitor.open(visitor.write('door.wad', doorLevel()));
  await visitor.go('Print');
  await expect(page.locator('.command code')).toContainText('--map MAP01 --width 120 --iwad');
  await visitor.go('Laser');
});

test('a PK3, a folder and the loose files of a tile set open', async ({ visitor, page }) => {
  visitor.write('mod.PK3', Buffer.from(zipSync({ 'maps/hall.wad': doorLevel() })));
  visitor.write('my mod/maps/yard.wad', doorLevel());
  for (const [input, map] of [
    ['mod.PK3', 'HALL'],
    ['my mod', 'YARD'],
  ] as const) {
    await visitor.open(input);
    await expect(page.locator('.card h2')).toHaveText(map);
    await visitor.go('Nodes');
    await visitor.expectSameDownload();
  }
  const tiles = resolve('../../tests/wolf3d/samples/wolf');
  await page.getByLabel('Choose files').setInputFiles(readdirSync(tiles).map((name) => join(tiles, name)));
  await expect(page.locator('.card').first()).toContainText('64 × 64 tiles');
  await visitor.open(visitor.copy(join(tiles, '../palette.pal')));
  await expect(page.locator('.diagnostics')).toHaveCount(0);
  await visitor.go('Model');
  await expect(page.locator('.command code')).toContainText('--palette palette.pal');
});

test('a cleave.toml gives the first values of the options, and can be overruled', async ({ visitor, page }) => {
  visitor.write('cleave.toml', 'iwad = "doom2.wad"\n[nodes]\nformat = "xgl3"\n[mesh]\nformat = "obj"\n');
  await visitor.open(visitor.write('door.wad', doorLevel()), 'cleave.toml');
  await expect(page.locator('.art-note')).toContainText(
    'start from cleave.toml, but you have not brought its doom2.wad',
  );
  await visitor.go('Nodes');
  await expect(visitor.option('format')).toHaveValue('xgl3');
  await visitor.set({ format: 'auto' });
  expect(await visitor.expectSameDownload()).toBe('cleave nodes door.wad --no-settings -o door-built.wad');
  await visitor.go('Print');
  await visitor.expectSameDownload();
});

test('the IWAD suits the maps, even from a folder, and other maps can be art', async ({ visitor, page }) => {
  visitor.write('wads/a.wad', doorLevel('A,B'));
  visitor.write('wads/b.wad', doorLevel());
  visitor.copy(`${GAMES}/freedm.wad`, 'wads/doom2.wad');
  await visitor.open('wads');
  await expect(page.locator('.card')).toHaveText(/^A,B.*1 error$/);
  await expect(page.locator('.art-note')).toContainText(/The art is from doom2\.wad\..*Not loaded: b\.wad/);
  await visitor.open(visitor.copy(`${GAMES}/freedoom1.wad`, 'doom.wad'));
  await page.getByRole('button', { name: /^Files:/ }).click();
  await page.getByRole('button', { name: 'Use as art: b.wad' }).click();
  await expect(page.locator('.art-note')).not.toContainText('Not loaded');
  await visitor.go('Model');
  await expect(page.locator('.command code')).toContainText('a.wad --map A,B --iwad doom2.wad --file b.wad');
});

test('bad input gets the library’s message, and what was open stays', async ({ visitor, page }) => {
  await visitor.open(visitor.write('door.wad', doorLevel()));
  const bad = { 'cut.wad': doorLevel().subarray(0, 100), 'empty.wad': '', 'notes.txt': 'Not a map' };
  for (const [name, bytes] of Object.entries(bad)) {
    await visitor.drop(visitor.write(name, bytes));
    const said = visitor.shell(`cleave info ${name} 2>&1 || true`);
    await expect(page.getByRole('alert')).toHaveText(said.slice(said.indexOf(name)).trim());
  }
  await visitor.go('Print');
  await visitor.change('width', 'wide');
  await expect(page.getByRole('alert')).toContainText('width');
  await expect(visitor.option('width')).toHaveAttribute('aria-invalid', 'true');
  await expect(page.locator('button.download')).toBeDisabled();
  await page.getByRole('button', { name: 'Reset the options' }).first().click();
  await visitor.settled();
  await visitor.option('width').fill('80');
  expect(await visitor.expectSameDownload()).toContain('--width 80');
});

test('text from a file stays text', async ({ visitor, page }) => {
  const title = '<img src=x onerror=alert(1)>';
  const info = { name: 'UMAPINFO', bytes: Buffer.from(`map MAP01 { levelname = "${title}" }`) };
  await visitor.open(visitor.write("-<b>$HOME's.wad", writeWad([...readWad(doorLevel()), info])));
  await expect(page.locator('.card h2')).toHaveText(`MAP01 ${title}`);
  await expect(page.locator('.about')).toContainText("-<b>$HOME's.wad");
  await visitor.go('Nodes');
  await visitor.expectSameDownload();
});
