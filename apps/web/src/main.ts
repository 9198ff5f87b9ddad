import { App } from './app';
import { compiledLibrary } from './library/downloads';
import './style/theme.css';
import './style/controls.css';
import './style/shell.css';
import './style/workbench.css';
import './style/parts.css';

new App().start();
// While the visitor looks for a file. A failure shows when it is needed.
compiledLibrary().catch(() => undefined);
