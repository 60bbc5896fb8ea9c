import { analyzeFile, closeRun } from './current.ts';

interface LaunchQueue {
  setConsumer(consumer: (launch: { files: FileSystemFileHandle[] }) => void): void;
}

export function openFiles(files: File[]): void {
  if (files.length === 0) return;
  location.hash = '#analyze';
  const others =
    files.length > 1 ? `Only the first of the ${files.length} files was checked.` : null;
  void analyzeFile(files[0], others);
}

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes('Files')) return;
  // Left alone, the browser would open or save the dropped file.
  event.preventDefault();
  document.body.classList.toggle('dragging', event.type === 'dragover');
}

function onDrop(event: DragEvent): void {
  onDrag(event);
  const { items, files } = event.dataTransfer as DataTransfer;
  if (items[0]?.webkitGetAsEntry()?.isDirectory) {
    closeRun('That is a folder. Drop a file from inside it.');
  } else openFiles([...files]);
}

/** Takes files dropped or pasted anywhere in the window, and those opened with the installed app. */
export function receiveFiles(): void {
  addEventListener('dragover', onDrag);
  addEventListener('dragleave', onDrag);
  addEventListener('drop', onDrop);
  addEventListener('paste', (event) => openFiles([...(event.clipboardData?.files ?? [])]));
  (window as { launchQueue?: LaunchQueue }).launchQueue?.setConsumer(({ files }) => {
    Promise.all(files.map((handle) => handle.getFile())).then(openFiles, () =>
      closeRun('The browser would not hand that file over. Drop it here instead.'),
    );
  });
}
