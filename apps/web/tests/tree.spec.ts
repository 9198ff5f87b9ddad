import { expect } from '@playwright/test';
import { test } from './visitor';

test('the splits of a map can be stepped through, and its tree walked', async ({ visitor, page }) => {
  await visitor.openSample();
  await visitor.go('Nodes');
  const [, , subsectors = '', nodes = ''] = await page
    .getByRole('row', { name: /MAP01/ })
    .getByRole('cell')
    .allTextContents();
  await visitor.go('Nodes', 'Splits');
  await expect(page.locator('.stepper')).toHaveText(`Split 1 of ${nodes}`);
  await expect(page.locator('tr.chosen')).toHaveCount(1);
  const plain = await page.locator('.stage').screenshot();
  await page.locator('.panel tbody tr').nth(3).click();
  await expect.poll(async () => plain.equals(await page.locator('.stage').screenshot())).toBe(false);

  await page.getByRole('button', { name: 'Next split' }).click();
  await visitor.settled();
  expect(await visitor.figure('Depth')).toBe('1');
  await page.getByRole('button', { name: 'Left side' }).click();
  await visitor.settled();
  const node = await visitor.figure('Node');
  await page.reload();
  await expect(page.locator('tr.chosen')).toHaveCount(1);
  expect(await visitor.figure('Node')).toBe(node);

  await visitor.go('Nodes', 'Walk the tree');
  await page.getByRole('slider', { name: 'Subsector' }).fill('0');
  await expect(page.locator('.stepper')).toHaveText(`Subsector 1 of ${subsectors}`);
  const first = await visitor.figure('Subsector');
  await page.locator('.stage canvas').click({ position: { x: 200, y: 120 } });
  await expect(page.locator('.summary')).toContainText('The viewer is in this cell');
  expect(await visitor.figure('Subsector')).not.toBe(first);
});
