import { tabs, type Place } from '../../ui/workbench';
import { findingsView } from './findings';
import { repairView } from './repair';
import { routeView } from './route';

export function checkPart(place: Place): HTMLElement {
  const views = { findings: 'Findings', route: 'Route', ...(!place.project.isTiles && { repair: 'Repair' }) };
  const { view = '' } = place.parameters;
  const current = view in views ? view : 'findings';
  const make = current === 'route' ? routeView : current === 'repair' ? repairView : findingsView;
  return make(place, tabs('check', views, current));
}
