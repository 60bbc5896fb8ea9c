// Limits on the Lab's settings. The page's forms need them too, and must not load the Lab's code.
export const MAX_SEED = 2 ** 31 - 1;
export const MAX_REPEATS = 20;
export const MAX_MODEL_NAME_LENGTH = 80;
