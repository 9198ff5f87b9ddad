// `./dev browser` runs these, with CLEAVE set to the command-line program.
import { execFileSync } from 'node:child_process';
import { defineConfig } from '@playwright/test';

const chromium = process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();

export default defineConfig({
  outputDir: '../../build/web-tests',
  timeout: 240_000,
  expect: { timeout: 60_000 },
  workers: 1,
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: chromium, args: ['--disable-quic', '--enable-unsafe-swiftshader'] },
  },
  projects: [
    { name: 'tests', testDir: 'tests' },
    { name: 'bench', testDir: 'tools', testMatch: 'bench.ts' },
    { name: 'picture', testDir: 'tools', testMatch: 'picture.ts' },
  ],
});
