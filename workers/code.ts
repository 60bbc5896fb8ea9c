// Reads one program's code for the page, and keeps it for the listings that the reader asks for.
import { expose } from 'comlink';
import { blobSource } from '../src/bytes/byte-source.ts';
import { CodeReader, loadCodeTools } from '../src/code/reader.ts';
import type { CodeResult, FunctionListing, Mark, Use } from '../src/code/result.ts';

export interface CodeFiles {
  decoder: Blob;
  /** Absent in a build without capa's rules. */
  rules?: Blob;
}

let reader: CodeReader;

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

const codeWorker = {
  async read(
    file: Blob,
    { decoder, rules }: CodeFiles,
    onProgress: (share: number) => void,
  ): Promise<CodeResult> {
    reader = new CodeReader(loadCodeTools(await bytesOf(decoder), rules && (await bytesOf(rules))));
    return reader.read(blobSource(file), onProgress);
  },
  list: (address: number, mark: Mark): FunctionListing => reader.list(address, mark),
  search: (query: string): Use[] => reader.search(query),
};

export type CodeWorker = typeof codeWorker;
expose(codeWorker);
