// Routes dropped, pasted and opened files to the view that takes them.
import type { PickedFile } from '../../bytes/entry.ts';
import { messageOf } from '../../common/errors.ts';
import { areForLibrary, importIntoLibrary } from './edit-library.ts';
import { go } from './navigation.ts';
import { openFiles, openText } from './open-files.ts';
import { openLabFiles } from './open-lab-data.ts';
import { newChoice } from './latest-choice.ts';
import { areRules, loadRulesFile } from './rules.ts';
import { droppedFiles, picked } from '../browser/pick-files.ts';

interface LaunchQueue {
  setConsumer(consumer: (launch: { files: FileSystemFileHandle[] }) => void): void;
}

/** The Lab, Rules and Library views take their own files; any other is to be analysed. */
async function handOver(files: PickedFile[]): Promise<void> {
  if (location.hash === '#lab') void openLabFiles(files);
  else if (location.hash === '#rules' && (await areRules(files))) void loadRulesFile(files);
  else if (location.hash === '#library' && areForLibrary(files)) void importIntoLibrary(files);
  else openFiles(files);
}

function refuse(error: unknown): void {
  go({ notice: `Bytelens could not open those files. ${messageOf(error)}` });
}

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes('Files')) return;
  // Left alone, the browser would open or save the dropped file.
  event.preventDefault();
  document.body.classList.toggle('dragging', event.type === 'dragover');
  if (event.type !== 'drop') return;
  const isLatest = newChoice();
  document.body.classList.add('listing-files');
  droppedFiles(event.dataTransfer)
    .finally(() => document.body.classList.remove('listing-files'))
    .then(
      (files) => (isLatest() ? handOver(files) : undefined),
      (error) => isLatest() && refuse(error),
    );
}

/** Copied links lose their addresses in the plain text, so they are added as Outlook writes them. */
function linksIn(html: string): string[] {
  const { links } = new DOMParser().parseFromString(html, 'text/html');
  return Array.from(links, (link) => [link.textContent.trim(), link.getAttribute('href')!])
    .filter(([shown, address]) => /^https?:/i.test(address) && shown !== address)
    .map(([shown, address]) => `${shown.split(/\s/).at(-1)} <${address}>`);
}

function onPaste({ clipboardData, target }: ClipboardEvent): void {
  const inTextField = target instanceof Element && target.matches(':read-write');
  if (!clipboardData?.files.length) {
    const text = clipboardData?.getData('text/plain') ?? '';
    if (inTextField || text.trim() === '') return;
    openText([text, ...linksIn(clipboardData!.getData('text/html'))].join('\n'));
    return;
  }
  // Office programs put a picture of copied text beside it, and a text field wants the text.
  if (inTextField && clipboardData.types.includes('text/plain')) return;
  void handOver(picked(clipboardData.files));
}

/** Takes files dropped, and files or text pasted, anywhere in the window, and those opened with the installed app. */
export function receiveFiles(): void {
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag);
  addEventListener('paste', onPaste);
  (window as { launchQueue?: LaunchQueue }).launchQueue?.setConsumer(({ files }) => {
    if (files.length === 0) return;
    Promise.all(files.map((handle) => handle.getFile()))
      .then(picked)
      .then(openFiles, refuse);
  });
}
