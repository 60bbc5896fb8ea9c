// Lists the public tables of headers, with their layouts, credits and licences.
import type { HeaderField } from '../../src/formats/pe/header-vector.ts';

/** A public table of header fields. */
export interface Source {
  /** The file's name without its extensions. */
  id: string;
  file: string;
  label: { column: string; malware: number };
  /** When its files were collected, as far as the table or its authors tell. */
  period: string;
  credit: string;
  licence: string;
  /** Fields under another name, and fields that the table does not have. */
  renamed?: Partial<Record<HeaderField, string>>;
  lacks?: HeaderField[];
  /** Rows in which this column is 0 were spoilt by the table's extractor. */
  spoiltIfZero?: string;
  /** The column of file names, which say what is a DLL where the flags are lacking. */
  fileNames?: string;
}

export const CORPUS = 'corpus';
export const BAZAAR = 'bazaar-2026';
export const RANSOMWARE = 'ransomware-2021';

const UNSTATED = 'none stated';
const SYMBOL_FIELDS: HeaderField[] = ['PointerToSymbolTable', 'NumberOfSymbols'];

/** The newest first: a row that several tables hold counts for the first of them. */
export const SOURCES: Source[] = [
  {
    id: BAZAAR,
    file: 'bazaar-2026.csv',
    label: { column: 'Malware', malware: 1 },
    period: 'published 2026',
    credit: 'github.com/Fabiha-9876/PE-feature-reduction-time; samples from MalwareBazaar',
    licence: 'academic and research use',
  },
  {
    id: RANSOMWARE,
    file: 'ransomware-2021.csv',
    label: { column: 'Malware', malware: 1 },
    period: 'about 2021',
    credit: 'github.com/yzq10/Hybrid-Ransomware-Detection-System-using-Ensemble-Learning-and-XAI',
    licence: 'education and research use',
  },
  {
    id: 'benign-zslaney',
    file: 'benign-zslaney.csv',
    label: { column: 'Type', malware: 1 },
    period: 'not stated',
    credit: 'github.com/ZSlaney/VAA-Very_Awful_Antivirus',
    licence: UNSTATED,
  },
  {
    id: 'dataset_malwares',
    file: 'dataset_malwares.csv',
    label: { column: 'Malware', malware: 1 },
    period: 'up to 2018',
    credit: 'Mauricio (amauricio), Benign & Malicious PE Files, Kaggle 2018',
    licence: "CC0, by a third party's word",
  },
  {
    id: 'ClaMP_Raw',
    file: 'ClaMP_Raw-5184.csv',
    label: { column: 'class', malware: 1 },
    period: 'mostly before 2016',
    credit: 'Kumar, Kuppusamy and Aghila; github.com/urwithajit9/ClaMP',
    licence: '"no license required"',
  },
  {
    id: 'tuff96',
    file: 'tuff96.csv',
    label: { column: 'legitimate', malware: 0 },
    period: 'malware mostly before 2016',
    credit: 'github.com/tuff96/Malware-detection-using-Machine-Learning',
    licence: UNSTATED,
    renamed: { NumberOfSections: 'SectionsNb' },
    lacks: SYMBOL_FIELDS,
  },
  {
    id: 'ncc-2021',
    file: 'ncc-2021.csv.gz',
    label: { column: 'IsMalware', malware: 1 },
    period: 'up to 2021; malware up to 2018',
    credit: 'github.com/sebastien-rettie/cdt-nccgroup',
    licence: UNSTATED,
    lacks: [...SYMBOL_FIELDS, 'SizeOfOptionalHeader', 'Characteristics'],
    fileNames: 'SampleName',
  },
  {
    id: 'benign-doanml',
    file: 'benign-doanml.csv',
    label: { column: 'Label', malware: 1 },
    period: 'not stated',
    credit: 'github.com/lamtanhao12345/DO-AN-ML',
    licence: UNSTATED,
    lacks: [
      'MajorImageVersion',
      'MinorImageVersion',
      'MajorSubsystemVersion',
      'MinorSubsystemVersion',
    ],
    spoiltIfZero: 'Magic',
  },
];
