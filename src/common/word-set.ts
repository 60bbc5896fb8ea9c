// Lets a long list of words be written as plain text.

/** The words are separated by spaces or line ends. */
export const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));
