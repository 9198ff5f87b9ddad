// The installed Chromium, since Playwright's own would be a download.
import { execFileSync } from 'node:child_process';
import type { LaunchOptions } from '@playwright/test';

export const launchOptions: LaunchOptions = {
  executablePath:
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
  // The second gives WebGL where there is no graphics card.
  args: ['--disable-quic', '--enable-unsafe-swiftshader'],
};
