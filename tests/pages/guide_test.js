// The assembly guide of `cleave laser`. It has no script and no controls.
'use strict';
const { PHONE, assertFitsWidth, cleave, pageTest } = require('./browser.js');

cleave('laser', '/usr/share/games/doom/freedoom2.wad', '--map', 'MAP01', '-o', 'plywood');
pageTest('the guide fits a phone', 'plywood/guide.html', PHONE, assertFitsWidth);
