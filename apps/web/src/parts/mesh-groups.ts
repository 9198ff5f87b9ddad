// `mesh` makes both models and solids, and its declaration has a group of options for each.
import { declared, type OptionNames } from '../../generated/options';

const groupOf = (option: OptionNames['mesh']) => declared.mesh.find(({ name }) => name === option)?.group;

export const meshGroups = { scenes: groupOf('things'), solids: groupOf('width') };
