// The table of the lines that a split was chosen from. Every figure and verdict in it is the library's.
'use strict';
// By TraceVerdict.
const VERDICTS = ['wins', 'led', 'more cuts', 'no more even', 'ties', 'costs more', 'too deep', 'not tried'];

const rivalsOf = (part) => part.rivals.map(([vertical, plane, front, back, cuts, verdict, figure, trial]) =>
  ({ vertical, plane, box: part.box, front, back, cuts, verdict: VERDICTS[verdict], figure, trial }));

function explainCompatChoice(winner, others) {
  const thriftier = others.find((rival) => rival.cuts < winner.cuts);
  const evener = others.find((rival) => rival.figure > winner.figure);
  const equal = others.find((rival) => rival.cuts === winner.cuts && rival.figure === winner.figure);
  return [`${lineOf(winner)} wins with ${counted(winner.cuts, 'cut')} and a smaller side of ${winner.figure}.`,
    evener && `${lineOf(evener)} is more even, but cuts more.`,
    thriftier && `${lineOf(thriftier)} cuts fewer, but was no more even than the leader at its turn.`,
    equal && `${lineOf(equal)} ties, but comes later.`];
}

function explainSearchChoice(winner, [second]) {
  return [`${lineOf(winner)} wins with the lowest score, ${winner.trial}.`,
    second.verdict === 'ties' ? `${lineOf(second)} ties, but reached that score later.` : `Next is ${lineOf(second)}, with ${second.trial}.`];
}

function explainChoice(part, rivals) {
  const winner = rivals.find((rival) => rival.verdict === 'wins');
  const others = rivals.filter((rival) => rival !== winner);
  if (others.length === 0) return `Only ${lineOf(winner)} has segs on both sides.`;
  const sentences = (level.compat ? explainCompatChoice : explainSearchChoice)(winner, others);
  if (!level.compat && parseInt(part.score, 10) < winner.trial) sentences.push('Searching further down then bettered its trial.');
  return sentences.filter(Boolean).join(' ');
}

function rivalRow(rival) {
  const wins = rival.verdict === 'wins';
  const figures = level.compat ? `<td><strong>${rival.cuts}</strong><td><strong>${rival.figure}</strong>`
    : `<td>${rival.cuts}<td>${rival.figure}<td><strong>${rival.trial ?? '&ndash;'}</strong>`;
  return `<tr data-line="${partitionPath(rival)}" class="${wins ? 'chosen' : ''}">` +
    `<td><button aria-pressed="false" tabindex="${wins ? 0 : -1}">${lineOf(rival)}</button>` +
    `<td>${rival.front}<td>${rival.back}${figures}<td>${rival.verdict}`;
}

function showRivals(part) {
  const rivals = isLeaf(part) ? [] : rivalsOf(part);
  byId('rivals').innerHTML = rivals.map(rivalRow).join('');
  if (isLeaf(part)) return;
  byId('outcome').textContent = explainChoice(part, rivals);
  byId('scores').scrollTop = byId('rivals').querySelector('.chosen').offsetTop - 90;
}

const pickedRow = () => byId('rivals').querySelector('[aria-pressed=true]')?.closest('tr');

function showRivalLine(row) {
  byId('rival')?.remove();
  if (row) byId('map').insertAdjacentHTML('beforeend', stroke(row.dataset.line, INK.door, 3, 'id="rival"'));
}

// Its line stays on the map until the next step. The table is one stop for the Tab key, at this row.
function pickRival(row) {
  for (const button of byId('rivals').querySelectorAll('button')) {
    button.setAttribute('aria-pressed', row.contains(button));
    button.tabIndex = row.contains(button) ? 0 : -1;
  }
  showRivalLine(row);
  byId('plan').scrollIntoView({ block: 'nearest' });
}
