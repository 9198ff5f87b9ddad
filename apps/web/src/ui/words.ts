export const figure = (value: number, digits = 0): string =>
  value.toLocaleString('en', { maximumFractionDigits: digits });

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

export const fileSize = (bytes: number): string =>
  bytes < 1e6 ? `${figure(bytes / 1e3, 1)} kB` : `${figure(bytes / 1e6, 1)} MB`;

export const millimetres = (...sides: number[]): string => `${sides.map((side) => figure(side, 1)).join(' × ')} mm`;

/** "Least width", from "least-width". */
export const titleOf = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' ');
