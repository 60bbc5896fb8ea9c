// State that is still there when the user comes back to a screen.
import { createContext, useContext, useState } from 'react';

export const MemoryContext = createContext<Map<string, unknown> | null>(null);

export function useRemembered<T>(key: string, initial: T): [T, (value: T) => void] {
  const memory = useContext(MemoryContext);
  const [value, setValue] = useState(() => (memory?.has(key) ? (memory.get(key) as T) : initial));
  const [remember] = useState(() => (next: T) => {
    memory?.set(key, next);
    setValue(next);
  });
  return [value, remember];
}
