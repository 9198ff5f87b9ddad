import { expect } from '@playwright/test';
import { doorLevel } from './levels';
import { PHONE, test } from './visitor';

test.beforeEach(async ({ visitor, page }) => {
  await visitor.open(visitor.write('door.wad', doorLevel()));
  await visitor.go('Walk');
  await expect(page.locator('.position')).toHaveText('MAP01 at 200, 128, in sector 0');
});

test('the keyboard walks through a door to the exit', async ({ visitor, page }) => {
  expect(await visitor.colours()).toBeGreaterThan(8);
  await page.keyboard.down('w');
  await expect(page.locator('.position')).toContainText('at 240, 128');
  await page.keyboard.press('e');
  await expect(page.locator('.position')).toContainText('at 768, 128, in sector 2');
  await page.keyboard.up('w');
  await page.keyboard.press('e');
  await expect(page.getByRole('status').filter({ hasText: 'That is the exit' })).toBeAttached();

  await page.keyboard.press('m');
  await expect(page.locator('.stage')).toHaveClass(/in-automap/);
  const [screenshot] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Screenshot' }).click(),
  ]);
  expect(screenshot.suggestedFilename()).toBe('MAP01.png');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('button', { name: 'Automap' })).toBeFocused();

  await visitor.set({ lighting: 'filtered' });
  await expect(page.locator('.command code')).toContainText('--at 768,128,0 --lighting filtered');
  await expect.poll(() => visitor.colours()).toBeGreaterThan(4);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the stick walks, and a button opens the door', async ({ page }) => {
    const session = await page.context().newCDPSession(page);
    const { x = 0, y = 0, width = 0 } = (await page.locator('.stick').boundingBox()) ?? {};
    const push = async (until: string) => {
      await session.send('Input.dispatchTouchEvent', {
        type: 'touchStart',
        touchPoints: [{ x: x + width / 2, y: y + 10 }],
      });
      await expect(page.locator('.position')).toContainText(until);
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    await push('at 240, 128');
    await page.locator('.action', { hasText: 'Use' }).tap();
    await push('in sector 2');
  });
});
