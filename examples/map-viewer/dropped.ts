/** The files of a folder, by their paths within it. */
export type Files = ReadonlyMap<string, Blob>;

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a hundred at a time.
  for (
    let more;
    (more = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))).length > 0;
  ) {
    children.push(...more);
  }
  return children;
}

async function filesUnder(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isDirectory)
    return (await Promise.all((await childrenOf(entry as FileSystemDirectoryEntry)).map(filesUnder))).flat();
  return [
    [entry.fullPath.slice(1), await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))],
  ];
}

export async function readDrop({ items }: DataTransfer): Promise<Files> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return new Map((await Promise.all(entries.map(filesUnder))).flat());
}

export const readPicked = (files: FileList): Files =>
  new Map([...files].map((file) => [file.webkitRelativePath, file]));

export async function mapsAmong(files: Files): Promise<string[]> {
  const maps = [];
  for (const [path, file] of files) {
    if (/\.(tmx|tmj|world|ldtk)$/i.test(path) || (/\.json$/i.test(path) && /"tilesets"/.test(await file.text())))
      maps.push(path);
  }
  return maps.sort();
}
