import { tabs, type Place } from '../../ui/workbench';
import { buildView } from './build';
import { convertView } from './convert';
import { splitsView } from './splits';
import { traceView } from './trace';
import { traversalView } from './traversal';

const MAKERS = {
  trace: traceView,
  build: buildView,
  splits: splitsView,
  traversal: traversalView,
  convert: convertView,
};

export function nodesPart(place: Place): HTMLElement {
  const first: Record<string, string> = place.project.isTiles ? { trace: 'Trace' } : { build: 'Build' };
  const views = { ...first, splits: 'Splits', traversal: 'Walk the tree', convert: 'Convert' };
  const names = Object.keys(views) as (keyof typeof MAKERS)[];
  const current = names.find((name) => name === place.parameters.view) ?? names[0] ?? 'build';
  return MAKERS[current](place, tabs('nodes', views, current));
}
