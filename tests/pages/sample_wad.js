// Maps with known faults, for the report.
'use strict';

// A hall of 1024 by 1024 with a platform. Its north wall has no texture. Its south wall is 32 lines, numbers 0 to 31,
// of a texture that does not exist. Its east wall is the exit. Far away is a control sector, with another such texture.
function textMap() {
  const blocks = ['namespace = "zdoom";'];
  const counts = {};
  const add = (kind, fields) => {
    blocks.push(`${kind} { ${Object.entries(fields).map(([key, value]) => `${key} = ${JSON.stringify(value)};`).join(' ')} }`);
    counts[kind] = (counts[kind] ?? 0) + 1;
    return counts[kind] - 1;
  };
  const sector = (heightfloor) =>
    add('sector', { heightfloor, heightceiling: 128, texturefloor: 'FLOOR4_8', textureceiling: 'CEIL3_5', lightlevel: 192 });
  const loop = (points, sides) => {
    const ids = points.map(([x, y]) => add('vertex', { x, y }));
    ids.forEach((v1, index) => add('linedef', { v1, v2: ids[(index + 1) % ids.length], ...sides(index) }));
  };
  const wall = (inside, texturemiddle) => ({ sidefront: add('sidedef', { sector: inside, texturemiddle }), blocking: true });
  const square = (x, y, side) => [[x, y], [x, y + side], [x + side, y + side], [x + side, y]];

  const [hall, platform, control] = [0, 24, 0].map(sector);
  const south = Array.from({ length: 33 }, (_, index) => [1024 - 32 * index, 0]);
  loop([...south, [0, 1024], [1024, 1024]], (index) => ({
    ...wall(hall, index < 32 ? 'NOSUCH' : ['STARTAN2', '-', 'STARTAN2'][index - 32]),
    ...(index === 34 && { special: 243, playeruse: true }),
  }));
  loop(square(600, 600, 200), () => ({
    sidefront: add('sidedef', { sector: platform }),
    sideback: add('sidedef', { sector: hall, texturebottom: 'STEP1' }),
    twosided: true,
  }));
  loop(square(20000, 20000, 64), () => wall(control, 'FARAWAY'));
  const everywhere = { skill1: true, skill2: true, skill3: true, skill4: true, skill5: true, single: true };
  add('thing', { x: 200, y: 700, type: 1, ...everywhere });
  add('thing', { x: 200, y: 300, type: 31999, ...everywhere });
  return blocks.join('\n');
}

// That map under each of the names.
function sampleWad(...names) {
  const lumps = names.flatMap((name) => [[name, ''], ['TEXTMAP', textMap()], ['ENDMAP', '']]);
  const record = (before, numbers, after) => {
    const bytes = Buffer.alloc(8);
    numbers.forEach((number, index) => bytes.writeUInt32LE(number, 4 * index));
    return Buffer.concat([Buffer.from(before), bytes, Buffer.from(after)]);
  };
  let end = 12;
  const directory = lumps.map(([name, text]) => {
    end += text.length;
    return record('', [end - text.length, text.length], name.padEnd(8, '\0'));
  });
  return Buffer.concat([record('PWAD', [lumps.length, end], ''), ...lumps.map(([, text]) => Buffer.from(text)), ...directory]);
}

module.exports = { sampleWad };
