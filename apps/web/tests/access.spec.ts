// Every view, for a screen reader and a keyboard, in light and dark, at both sizes.
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { PHONE, test } from './visitor';

const VIEWS = [
  ['Maps'],
  ['Walk'],
  ['Check'],
  ['Check', 'Route'],
  ['Check', 'Repair'],
  ['Nodes'],
  ['Nodes', 'Splits'],
  ['Nodes', 'Walk the tree'],
  ['Nodes', 'Convert'],
  ['Model'],
  ['Print'],
  ['Laser'],
];

for (const [name, device] of Object.entries({
  'a light laptop': { colorScheme: 'light' },
  'a dark phone': { ...PHONE, colorScheme: 'dark' },
} as const)) {
  test.describe(name, () => {
    test.use(device);

    test('has labels and contrast, and fits', async ({ visitor, page }) => {
      const audit = async (view: string) => {
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        expect
          .soft(
            violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ''}`),
            view,
          )
          .toEqual([]);
        expect
          .soft(await page.evaluate(() => document.documentElement.scrollWidth), view)
          .toBe(page.viewportSize()?.width);
      };
      await audit('the first screen');
      await visitor.openSample();
      for (const [part = '', view] of VIEWS) {
        await visitor.go(part, view);
        await audit(view ?? part);
      }
    });
  });
}

test('the keyboard reaches a download, and Back and Forward retrace the way', async ({ visitor, page }) => {
  const press = async (role: 'button' | 'link', name: RegExp) => {
    const wanted = page.getByRole(role, { name }).first();
    await expect(wanted).toBeEnabled();
    for (let tabs = 0; tabs < 60 && !(await wanted.evaluate((one) => one === document.activeElement)); ++tabs)
      await page.keyboard.press('Tab');
    await expect(wanted).toBeFocused();
    await page.keyboard.press('Enter');
  };
  await press('button', /Open the sample/);
  await press('link', /Plan of MAP02/);
  await press('link', /^Laser/);
  await expect(page).toHaveTitle(/^Laser · MAP02/);
  const [download] = await Promise.all([page.waitForEvent('download'), press('button', /^Download/)]);
  expect(download.suggestedFilename()).toBe('sample-MAP02-laser.zip');

  await page.goBack();
  await expect(page.getByRole('heading', { name: 'Plan of MAP02' })).toBeVisible();
  await page.goBack();
  await expect(page.locator('.card')).toHaveCount(6);
  await page.goBack();
  await expect(page.getByRole('button', { name: 'Open the sample' })).toBeVisible();
  await page.goForward();
  await page.goForward();
  await visitor.settled();
  await expect(page.getByLabel('Map', { exact: true })).toHaveValue('MAP02');
});
