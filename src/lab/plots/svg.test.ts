import { expect, test } from 'vitest';
import { plotSvg } from './svg.ts';

const plotsOf = (name) => [
  {
    type: 'matrix',
    title: 'Plot',
    labels: [name, 'B'],
    counts: [
      [1, 0],
      [0, 1],
    ],
  },
  {
    type: 'scatter',
    title: 'Plot',
    xLabel: '',
    yLabel: '',
    series: [{ name, points: [{ x: 0, y: 0 }] }],
  },
];
const widthOf = (svg) => Number(/width="(\d+)"/.exec(svg)[1]);

test('a long name is shown whole, in a picture that is wide enough for it', () => {
  const name = 'Trojan-Downloader.Win32.'.repeat(5);
  for (const svg of plotsOf(name).map((plot) => plotSvg(plot))) {
    expect(svg).toContain(`>${name}<`);
    expect(widthOf(svg)).toBeGreaterThan(7 * name.length);
  }
});

test('characters that XML forbids do not reach the picture', () => {
  const name = 'a\ufffe\uffff\ud800\0z';
  for (const plot of plotsOf(name)) {
    expect(plotSvg(plot, name)).toMatch(/^[\t\n -\ud7ff\ue000-\ufffd]*$/);
  }
});

test('a long caption is wrapped, and loses nothing', () => {
  const caption = `Data: ${'x'.repeat(200)}.csv. Seed 1.`;
  const lines = [...plotSvg(plotsOf('A')[0], caption).matchAll(/font-size="11">(.*?)</g)];
  expect(lines.length).toBeGreaterThan(2);
  expect(lines.map(([, line]) => line).join('')).toBe(caption);
});
