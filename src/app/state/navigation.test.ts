import { expect, it, vi } from 'vitest';

const window = new EventTarget();
const history = { pushState: vi.fn(), replaceState: vi.fn() };
const addEventListener = window.addEventListener.bind(window);
const globals = { history, addEventListener, location: { hash: '' }, document: {}, scrollY: 0 };
for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
const { followHistory, go, navigation } = await import('./navigation.ts');

it('keeps a list, however many of its files are opened from it', () => {
  followHistory();
  const scan = { files: [{ path: 'a.zip' }] };
  go({ scan });
  const list = navigation.state.place;
  for (let origin = 0; origin < 300; origin++) {
    go({ scan, file: { origin, route: [] } });
    window.dispatchEvent(Object.assign(new Event('popstate'), { state: list.key }));
  }
  expect(navigation.state.place).toBe(list);
});
