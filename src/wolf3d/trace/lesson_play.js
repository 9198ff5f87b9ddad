// Play stays on a step for as long as its new words take to read.
'use strict';
const WORDS_A_MINUTE = 200;
const LEAST_STAY = 2000; // milliseconds, for a look at the map

const player = {
  playing: false,
  timer: undefined,
  step: undefined, // the one on show
  since: 0, // when it appeared
  sentences: [],
  earlier: [], // the sentences of the step before

  // Call it after showing a step, or showing the same one again.
  notice(step) {
    if (step !== this.step) Object.assign(this, { step, earlier: this.sentences });
    this.since = performance.now();
    this.sentences = [...document.querySelectorAll('#words > *, #choice:not([hidden]) > #outcome, #scoring[open]:not([hidden]) > p')]
      .flatMap(({ textContent }) => textContent.split(/[.?!](?:\s+|$)/).filter(Boolean));
  },

  stay() {
    const words = this.sentences.filter((sentence) => !this.earlier.includes(sentence)).join(' ').split(/\s+/).length;
    return Math.max(LEAST_STAY, words * 60000 / WORDS_A_MINUTE) / byId('speed').value;
  },

  // Time already spent on the step counts, so that Play does not dwell on what has been read.
  run(playing, advance) {
    this.playing = playing;
    clearTimeout(this.timer);
    byId('play').textContent = playing ? 'Pause' : 'Play';
    for (const animation of byId('wait').getAnimations()) animation.cancel();
    if (!playing) return;
    const [stay, spent] = [this.stay(), performance.now() - this.since];
    this.timer = setTimeout(advance, stay - spent);
    byId('wait').animate({ transform: ['scaleX(0)', 'scaleX(1)'] }, { duration: stay, delay: -spent });
  },
};
