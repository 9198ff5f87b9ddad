import { svg } from './dom';

// Strokes on a grid of 24.
const PATHS = {
  logo: 'M4 4h12L6.5 20H4zM20 4v16H10.5z',
  maps: 'M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14',
  walk: 'M2 12s3.5-6.5 10-6.5S22 12 22 12s-3.5 6.5-10 6.5S2 12 2 12zM12 9a3 3 0 100 6 3 3 0 000-6z',
  check: 'M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5',
  nodes: 'M4 4h16v16H4zM14 4L9 20M11.5 12L20 14M4 9h8.4',
  model: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  print: 'M4 4h16M9 4v5l3 3 3-3V4M12 12v3H7M4 20h16M7 17.5h10',
  laser: 'M12 4l9 4.5-9 4.5-9-4.5zM3 12.5L12 17l9-4.5M3 16.5L12 21l9-4.5',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  files: 'M3 6h6l2 2.5h10V19H3z',
  plus: 'M12 6v12M6 12h12',
  minus: 'M6 12h12',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  previous: 'M14.5 6l-6 6 6 6',
  next: 'M9.5 6l6 6-6 6',
  close: 'M6 6l12 12M18 6L6 18',
};
export type IconName = keyof typeof PATHS;

export const icon = (name: IconName): SVGElement =>
  svg(
    'svg',
    { class: `icon ${name}-icon`, viewBox: '0 0 24 24', 'aria-hidden': true },
    svg('path', { d: PATHS[name] }),
  );
