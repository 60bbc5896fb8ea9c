// Here, because the page's forms need them too and take no code from the Lab.
export const MAX_SEED = 2 ** 31 - 1;
export const MAX_REPEATS = 20;
export const MAX_MODEL_NAME_LENGTH = 80;
