// A visitor with a folder of files, who also has the command line. Any test fails if the page throws, or asks another host.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { serveSite, type Site } from '../tools/site';

export const GAMES = process.env.DOOMWADDIR ?? '/usr/share/games/doom';
export const PHONE = { viewport: { width: 375, height: 700 }, isMobile: true, hasTouch: true };

const hashOf = (path: string) => createHash('sha256').update(readFileSync(path)).digest('hex');

export class Visitor {
  constructor(
    readonly page: Page,
    readonly site: Site,
    readonly folder: string,
  ) {
    mkdirSync(folder, { recursive: true });
  }

  write(name: string, bytes: Buffer | string): string {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), bytes);
    return name;
  }

  copy(path: string, name = basename(path)): string {
    cpSync(path, join(this.folder, name), { recursive: true });
    return name;
  }

  /** In the folder. Errors in the maps are no failure. */
  shell(line: string): string {
    const path = `${dirname(resolve(process.env.CLEAVE ?? '../../build/release/cleave'))}:${process.env.PATH ?? ''}`;
    const env = { ...process.env, PATH: path };
    const { status, stdout, stderr } = spawnSync('sh', ['-c', line], {
      cwd: this.folder,
      encoding: 'utf8',
      env,
      maxBuffer: 1 << 28,
    });
    expect(status, `${line}\n${stderr}`).toBeLessThan(2);
    return stdout;
  }

  json<Result>(line: string): Result[] {
    return this.shell(`${line} --json`)
      .split('\n')
      .filter(Boolean)
      .map((one) => JSON.parse(one) as Result);
  }

  /** Through the browser's own drag and drop, so that a folder comes as it does from a desktop. */
  async drop(...names: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: names.map((name) => join(this.folder, name)), dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
    await session.detach();
  }

  async open(...names: string[]): Promise<void> {
    await this.drop(...names);
    await expect(this.page.locator('.opening')).toHaveAttribute('data-state', 'done');
  }

  async openSample(): Promise<void> {
    await this.page.getByRole('button', { name: 'Open the sample' }).click();
    await expect(this.page.locator('.thumbnail svg').first()).toBeVisible();
  }

  async go(part: string, view?: string): Promise<void> {
    const follow = async (list: string, name: string) => {
      const link = this.page.getByRole('navigation', { name: list }).getByRole('link', { name, exact: true });
      await link.click();
      await expect(link).toHaveAttribute('aria-current', 'page');
    };
    await follow('Parts', part);
    if (view) await follow('Views', view);
    await this.settled();
  }

  /** Until the part's work is done. */
  async settled(timeout?: number): Promise<void> {
    const job = this.page.locator('.frame > .job, .gallery > .job');
    await expect(job).not.toHaveAttribute('data-state', 'busy', { timeout });
    expect(await job.textContent()).toBe('');
  }

  option(name: string): Locator {
    return this.page.locator(`.options [name="${name}"]`);
  }

  async change(name: string, value: string | boolean): Promise<void> {
    const control = this.option(name);
    if (!(await control.isVisible())) await this.page.getByText('More options').click();
    if (typeof value === 'boolean') return control.setChecked(value);
    if ((await control.evaluate(({ tagName }) => tagName)) === 'SELECT') {
      await control.selectOption(value);
      return;
    }
    await control.fill(value);
    await control.press('Enter');
  }

  async set(options: Record<string, string | boolean>): Promise<void> {
    for (const [name, value] of Object.entries(options)) await this.change(name, value);
    await this.settled();
  }

  /** Downloads, and runs the command line that the page shows. Returns that line. */
  async expectSameDownload(button = this.page.locator('button.download')): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), button.click()]);
    const line = (await this.page.locator('.command code').textContent()) ?? '';
    this.shell(line);
    expect(hashOf(await download.path()), line).toBe(hashOf(join(this.folder, download.suggestedFilename())));
    return line;
  }

  async figure(name: string): Promise<string> {
    return this.page
      .locator('.figures div')
      .filter({ has: this.page.getByText(name, { exact: true }) })
      .locator('dd')
      .innerText();
  }

  /** How many colours the middle of the stage has, each channel in 16 steps. */
  async colours(): Promise<number> {
    const box = (await this.page.locator('.stage').boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    const clip = { x: box.x + box.width / 4, y: box.y + box.height / 4, width: box.width / 2, height: box.height / 2 };
    return this.page.evaluate(
      async (bytes) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
        context?.drawImage(picture, 0, 0);
        const pixels = new Uint32Array(
          context?.getImageData(0, 0, picture.width, picture.height).data.buffer ?? new ArrayBuffer(0),
        );
        return new Set(pixels.map((pixel) => pixel & 0xf0f0f0)).size;
      },
      [...(await this.page.screenshot({ clip }))],
    );
  }

  fetched(pattern: RegExp): number {
    return this.site.served.filter(({ name }) => pattern.test(name)).length;
  }
}

export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ page, context }, use, info) => {
    const site = await serveSite();
    const problems: string[] = [];
    context.on('weberror', (thrown) => problems.push(String(thrown.error().stack)));
    context.on('request', (request) => {
      if (request.method() !== 'GET' || !(request.url().startsWith(site.url) || /^(blob|data):/.test(request.url())))
        problems.push(request.url());
    });
    page.on('console', (message) => {
      if (/Content Security Policy|GL_INVALID|WebGL: INVALID/.test(message.text())) problems.push(message.text());
    });
    await page.goto(site.url);
    await use(new Visitor(page, site, info.outputPath('files')));
    site.close();
    expect(problems).toEqual([]);
  },
});
