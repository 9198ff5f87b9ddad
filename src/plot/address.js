// A page's state is kept in its address, after the #, so that Back, a reload and a link all bring it back.
'use strict';
const address = {
  retry: undefined,

  // Leaves out the values that are empty or undefined. It adds no step to the history. A refusal may pass, so it is
  // tried again each second, but not for ever: in a sandboxed frame it never does.
  write(values, retries = 30) {
    const pairs = Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
    const wanted = new URL(`#${new URLSearchParams(pairs)}`, location.href);
    clearTimeout(this.retry);
    try {
      if (location.hash !== wanted.hash) history.replaceState(null, '', wanted);
    } catch {
      // Past some rate of changes, Safari throws and Chromium does nothing.
    }
    if (location.hash !== wanted.hash && retries > 0) this.retry = setTimeout(() => this.write(values, retries - 1), 1000);
  },

  // Calls `show` with the address's values: now, and whenever the browser changes them.
  follow(show) {
    const read = () => show(new URLSearchParams(location.hash.slice(1)));
    addEventListener('hashchange', read);
    read();
  },
};
