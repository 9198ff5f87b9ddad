// The command line that does what the page just did.
import type { Invocation } from '../project/project';
import { button, h } from './dom';

// Double quotes serve in every shell, but some letters stay special inside them.
function shellWord(word: string): string {
  if (/^[\p{L}\p{N}_.,:=/+-]+$/u.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

function commandWords({ command, input, options }: Invocation): string[] {
  const { output, ...others } = options;
  const flags = Object.entries(others).flatMap(([name, value]) => {
    if (typeof value === 'boolean' || value === undefined) return value ? [`--${name}`] : [];
    return [value].flat().flatMap((text) => (text.startsWith('-') ? [`--${name}=${text}`] : [`--${name}`, text]));
  });
  const words = [command, input.startsWith('-') ? `./${input}` : input, ...flags];
  return ['cleave', ...words, ...(typeof output === 'string' ? ['-o', output] : [])].map(shellWord);
}

export function commandLine(invocation: Invocation): HTMLElement {
  // A line would otherwise break after a flag's dashes.
  const words = commandWords(invocation).flatMap((word) => [' ', h('span', {}, word)]);
  const code = h('code', {}, ...words.slice(1));
  const copy = button(
    'Copy',
    async () => {
      getSelection()?.selectAllChildren(code);
      try {
        await navigator.clipboard.writeText(code.textContent);
        copy.textContent = 'Copied';
      } catch {
        // A page that is not served securely has no clipboard.
        copy.textContent = 'Selected';
      }
    },
    { class: 'quiet' },
  );
  return h('figure', { class: 'command' }, h('figcaption', {}, 'The same from the command line', copy), code);
}
