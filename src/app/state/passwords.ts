// Every password given during this visit. They are kept in memory only.
import { Store } from './store.ts';

export const passwords = new Store<{ given: string[] }>({ given: [] });

export function addPassword(password: string): void {
  passwords.set({ given: [...new Set([...passwords.state.given, password])] });
}
