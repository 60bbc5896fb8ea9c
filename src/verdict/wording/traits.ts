// The labels of the header traits that the detector gives as reasons.

/** The keys are stored in the detector's file, so only the labels can be reworded. */
export const TRAIT_LABELS = {
  'Linker version': 'Linker version',
  'Windows version it was built for': 'Target Windows version',
  'Oldest Windows version it runs on': 'Minimum Windows version',
  'Version stamped by its maker': 'Program version in the header',
  'Number of sections': 'Number of sections',
  'Size of the code': 'Size of the code',
  'Size of the data and resources': 'Size of the data and resources',
  'Memory that starts empty': 'Size of the uninitialized data',
  'Memory beyond the declared code and data': 'Memory beyond the declared code and data',
  'Where it starts running': 'Entry point',
  'Where the code begins': 'Address of the code',
  'Exploit protections': 'Exploit protections',
  'Environment flags': 'Environment flags',
  'Build flags': 'Build flags',
  'Debugging symbols left in': 'Number of debug symbols',
  'Preferred load address': 'Preferred load address',
  'Alignment in the file': 'File alignment',
  'Size of the headers': 'Size of the headers',
  'Stack size': 'Stack size',
  'Heap size': 'Heap size',
};

export type TraitKey = keyof typeof TRAIT_LABELS;

export const ENTRY_PLACES = ['missing, or before the code', 'in the code', 'after the code'];
