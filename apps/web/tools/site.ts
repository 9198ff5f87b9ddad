// The built page, served as the plainest host would: from a subfolder, uncompressed, and with no special headers.
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, resolve } from 'node:path';

export const BUILT = resolve('../../build/web');
const FOLDER = '/some/folder/';
const TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export interface Site {
  url: string;
  /** Each file that was asked for, in order. */
  served: { name: string; size: number }[];
  /** It answers 503 for these. */
  broken?: RegExp;
  close(): void;
}

export async function serveSite(): Promise<Site> {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://localhost');
    const name = pathname.slice(FOLDER.length) || 'index.html';
    const file = pathname.startsWith(FOLDER) ? statSync(join(BUILT, name), { throwIfNoEntry: false }) : undefined;
    if (!file?.isFile() || site.broken?.test(name)) return void response.writeHead(file ? 503 : 404).end();
    site.served.push({ name, size: file.size });
    response.writeHead(200, {
      'content-type': TYPES[extname(name)] ?? 'application/octet-stream',
      'content-length': file.size,
    });
    createReadStream(join(BUILT, name)).pipe(response);
  });
  await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    served: [],
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
