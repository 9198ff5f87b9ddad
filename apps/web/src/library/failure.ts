import type { Diagnostic } from './types';

/** What the library refused, or the page could not do. */
export class Failure extends Error {
  constructor(
    text: string,
    readonly code = '',
    /** The one at fault, or that would help. */
    readonly option = '',
  ) {
    super(text);
  }

  static of({ text, code, option }: Pick<Diagnostic, 'text' | 'code' | 'option'>): Failure {
    return new Failure(text, code, option);
  }

  /** Anything that was thrown. The library throws none of JavaScript's own, so one of those leaves it unfit for use. */
  static from(thrown: unknown): Failure {
    if (thrown instanceof Failure) return thrown;
    if (thrown instanceof RangeError) return new Failure(`out of memory (${thrown.message})`, 'out-of-memory');
    if (thrown instanceof WebAssembly.RuntimeError)
      return new Failure(`cleave stopped on a fault of its own (${thrown.message})`, 'system');
    return new Failure(thrown instanceof Error ? thrown.message : String(thrown), 'system');
  }

  get needsRestart(): boolean {
    return this.code === 'out-of-memory' || this.code === 'system';
  }
}
