// Each part, from the dropped file to a download that has the command line's bytes.
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { doorLevel } from './levels';
import { GAMES, test, type Visitor } from './visitor';

async function openFreedoom(visitor: Visitor, map: string) {
  await visitor.open(visitor.copy(`${GAMES}/freedoom2.wad`));
  await visitor.page.getByLabel('Map', { exact: true }).selectOption(map);
  await expect(visitor.page.getByRole('heading', { name: `Plan of ${map}` })).toBeVisible();
  await visitor.settled();
}

test('Maps lists each map with its errors, and draws every kind of plan', async ({ visitor, page }) => {
  await visitor.open(visitor.write('door.wad', doorLevel()));
  await visitor.settled();
  await expect(page.locator('.card')).toContainText('MAP01 14 lines · 784 × 256 units1 error');
  await page.getByRole('link', { name: /Plan of MAP01/ }).click();
  const kinds = await visitor.option('show').locator('option').allTextContents();
  expect(kinds).toEqual(expect.arrayContaining(['automap', 'heights', 'visplanes', 'route']));
  for (const show of kinds) {
    await visitor.set({ show });
    await visitor.expectSameDownload();
  }
  await page.getByRole('combobox', { name: 'File' }).selectOption('png');
  await visitor.set({ show: 'floors', crop: '-64,0,512,256' });
  expect(await visitor.expectSameDownload()).toContain('--crop=-64,0,512,256');
});

test('Check shows a finding with its view, the route and the repair', async ({ visitor, page }) => {
  await visitor.open(visitor.write('door.wad', doorLevel()));
  await visitor.go('Check');
  const findings = page.locator('.findings > li');
  await expect(findings).toHaveCount(visitor.json('cleave check door.wad').length);
  await page.getByRole('button', { name: '1 error' }).click();
  await expect(findings.filter({ hasText: 'missing-texture' })).toHaveCount(0);
  await page.getByRole('button', { name: '1 error' }).click();
  await page.getByLabel('Search the findings').fill('no such words');
  await expect(findings).toHaveCount(0);
  await page.getByLabel('Search the findings').fill('');
  await page.getByRole('button', { name: /missing-texture/ }).click();
  await expect(page.locator('.detail')).toContainText('Magenta');
  await visitor.expectSameDownload(page.getByRole('button', { name: 'Download a report' }));

  const { x, y } = visitor.json<{ view: { x: number; y: number } }>('cleave check door.wad')[0]?.view ?? {
    x: NaN,
    y: NaN,
  };
  await page.getByRole('link', { name: 'Go there in Walk' }).click();
  await expect(page.locator('.position')).toContainText(`MAP01 at ${Math.round(x)}, ${Math.round(y)}`);
  await page.goBack();
  await expect(page.locator('.detail img')).toBeVisible();

  await visitor.go('Check', 'Route');
  await expect(page.locator('.verdict')).toHaveClass(/\bfinishable/);
  await expect(page.locator('ol.steps li').last()).toContainText('to end the level');
  await visitor.expectSameDownload();
  await visitor.go('Check', 'Repair');
  expect([await visitor.figure('Repairs'), await visitor.figure('Errors left')]).toEqual(['1', '0']);
  await visitor.expectSameDownload();
});

test('Nodes builds and converts', async ({ visitor }) => {
  await openFreedoom(visitor, 'MAP01');
  await visitor.go('Nodes');
  expect(await visitor.figure('Maps')).toBe('32');
  await visitor.expectSameDownload();
  await visitor.set({ format: 'zgl2' });
  expect(await visitor.expectSameDownload()).toBe('cleave nodes freedoom2.wad --format zgl2 -o freedoom2-built.wad');
  await visitor.go('Nodes', 'Convert');
  await visitor.expectSameDownload();

  await visitor.open(visitor.write('udmf.wad', doorLevel()));
  await visitor.go('Nodes', 'Convert');
  await visitor.set({ to: 'doom' });
  await visitor.expectSameDownload();
  await visitor.open('udmf-doom.wad');
  await visitor.go('Nodes');
  await visitor.set({ format: 'auto', target: 'vanilla', reject: 'sight' });
  await visitor.expectSameDownload();
});

test('a tile set is traced, with its lesson, and converted', async ({ visitor, page }) => {
  await visitor.open(visitor.copy(resolve('../../tests/wolf3d/samples/noah')));
  await visitor.go('Nodes', 'Trace');
  const lesson = page.frameLocator('iframe');
  await lesson.getByRole('button', { name: /Building/ }).click();
  await expect(lesson.locator('#words')).toContainText('Split 1 of');
  await visitor.expectSameDownload();
  await visitor.set({ compat: true });
  await visitor.expectSameDownload();
  await visitor.go('Nodes', 'Convert');
  await visitor.expectSameDownload();
  await visitor.go('Model');
  await visitor.expectSameDownload();
});

test('Model and Print show the files that download', async ({ visitor }) => {
  await openFreedoom(visitor, 'MAP01');
  const steps: [string, Record<string, string | boolean>][] = [
    ['Model', {}],
    ['Model', { format: 'obj', 'no-ceilings': true }],
    ['Print', {}],
    ['Print', { format: '3mf', width: '120' }],
  ];
  for (const [part, options] of steps) {
    await visitor.go(part);
    await visitor.set(options);
    await expect.poll(() => visitor.colours()).toBeGreaterThan(12);
    await visitor.expectSameDownload();
  }
  expect(await visitor.figure('Size')).toMatch(/^120 × [\d.]+ × [\d.]+ mm$/);
});

test('Laser follows the bands as they are dragged', async ({ visitor, page }) => {
  await openFreedoom(visitor, 'MAP01');
  await visitor.go('Laser');
  await visitor.expectSameDownload();
  const together = await page.locator('.stage').screenshot();
  await page.getByLabel('Take apart').fill('1');
  await expect.poll(async () => together.equals(await page.locator('.stage canvas').screenshot())).toBe(false);

  const handles = page.getByRole('slider', { name: /Highest floor/ });
  const before = await handles.last().getAttribute('aria-valuenow');
  await handles.last().dragTo(page.locator('.bars i').last(), { force: true });
  await visitor.settled();
  const after = await handles.last().getAttribute('aria-valuenow');
  expect(Number(after)).toBeGreaterThan(Number(before));
  const line = await visitor.expectSameDownload();
  expect(line).toMatch(new RegExp(`--heights.*,${after ?? ''},`));
  const [stack] = visitor.json<{ pieces: number; sheets: number; layers: number }>(line);
  expect(await visitor.figure('Parts')).toBe(`${stack?.pieces ?? 0}`);
  await expect(page.locator('.sheets img')).toHaveCount(stack?.sheets ?? 0);

  await visitor.go('Print');
  await page.goBack();
  await expect(handles.last()).toHaveAttribute('aria-valuenow', after ?? '');

  await handles.first().press('Delete');
  await visitor.settled();
  expect(await visitor.figure('Layers')).toBe(`${(stack?.layers ?? 0) - 1}`);
  await visitor.set({ layers: '3' });
  await expect(handles).toHaveCount(1);
});

test('Laser has the native bytes where Clipper meets ties', async ({ visitor }) => {
  await openFreedoom(visitor, 'MAP23');
  await visitor.go('Laser');
  await visitor.expectSameDownload();
});
