// Long work: cancelling it, replacing it, and running out of memory.
import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { doorLevel, hallOfSteps } from './levels';
import { GAMES, test } from './visitor';

test('Cancel stops the work, and a late result never replaces a newer one', async ({ visitor, page }) => {
  await visitor.open(visitor.copy(`${GAMES}/freedoom2.wad`));
  await visitor.go('Nodes');
  await visitor.change('target', 'vanilla');
  await expect(page.getByRole('progressbar')).toBeVisible();
  const [busy] = await Promise.all([
    Promise.any(page.workers().map((worker) => worker.waitForEvent('close'))),
    page.getByRole('button', { name: 'Cancel' }).click(),
  ]);
  expect(page.workers()).not.toContain(busy);
  await expect(page.locator('.frame > .job')).toContainText('Cancelled');
  await expect(page.locator('button.download')).toBeDisabled();

  await page.getByRole('button', { name: 'Try again' }).click();
  await visitor.set({ format: 'xnod', target: 'any' });
  expect(await visitor.expectSameDownload()).toContain('freedoom2.wad --format xnod -o');
});

test('running out of memory gets the library’s message, and the page goes on', async ({ visitor, page }) => {
  await visitor.open(visitor.write('hall.wad', hallOfSteps(100)), visitor.write('door.wad', doorLevel()));
  await visitor.go('Nodes');
  const refuseToGrow = () => {
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError('refused');
    };
  };
  // One of them may be ending.
  await Promise.allSettled(page.workers().map((worker) => worker.evaluate(refuseToGrow)));
  await page.getByRole('link', { name: 'Model' }).click();
  await expect(page.getByRole('alert')).toContainText('out of memory');
  await page.getByRole('button', { name: 'Try again' }).click();
  await visitor.settled();
});

test('a map of 100,000 lines is checked and exported', async ({ visitor, page }) => {
  await visitor.open(visitor.write('hall.wad', hallOfSteps(159)));
  await expect(page.locator('.card')).toContainText('101,128 lines');
  await page.getByRole('link', { name: /Plan of MAP01/ }).click();
  await visitor.set({ show: 'sectors' });
  const shown = await page
    .locator('.picture img')
    .evaluate(async (image: HTMLImageElement) => (await fetch(image.src)).headers.get('content-type'));
  expect(shown, 'so large an SVG would freeze the page').toBe('image/png');
  await visitor.go('Check');
  await expect(page.locator('.filters')).toContainText('0 errors');
  for (const part of ['Nodes', 'Model']) {
    await visitor.go(part);
    await visitor.expectSameDownload();
  }
});

const LEVELS = resolve(process.env.LEVELS ?? '../../../shared/data/levels');

test('every file of a folder of real levels opens', async ({ visitor, page }) => {
  test.skip(!existsSync(LEVELS), 'LEVELS names no folder');
  for (const name of readdirSync(LEVELS).filter((one) => /\.(wad|pk3|zip)$/i.test(one))) {
    await visitor.open(visitor.copy(`${LEVELS}/${name}`));
    await expect(page.locator('.about')).toContainText(name);
    await expect(page.locator('.thumbnail svg').first()).toBeVisible();
    await page.goto(visitor.site.url + '#/');
  }
});
