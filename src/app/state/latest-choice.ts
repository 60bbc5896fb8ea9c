// Keeps a slow choice of files from replacing a later one.
let latest = 0;

/**
 * Call it whenever the user hands over files. Listing a folder or unpacking a file takes time, so the
 * result tells whether they have chosen nothing else since.
 */
export function newChoice(): () => boolean {
  const own = ++latest;
  return () => own === latest;
}
