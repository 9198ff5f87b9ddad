import type { Task } from '../../library/library';
import type { Finding } from '../../library/types';
import type { Offered } from '../../project/choices';
import type { OptionsOf, Project, Ran } from '../../project/project';

/** Findings, Repair and the counts in Maps share these. A tile map takes few of them, so it has its own. */
export const checkOptions = (project: Project): Offered<'check'> => ({
  command: 'check',
  key: project.isTiles ? 'check-tiles' : 'check',
  without: [
    'report',
    'fix',
    'write-baseline',
    'annotations',
    ...(project.isTiles ? (['target', 'views', 'pedantic', 'nodes'] as const) : []),
  ],
});

export function checkMap(
  project: Project,
  map: string,
  options: OptionsOf<'check'>,
  task: Task,
  library = project.library,
): Promise<Ran<Finding>> {
  const invocation = project.invocation('check', { map, ...options });
  return project.remembered(invocation, () => project.run<Finding>(task, invocation, { library }));
}
