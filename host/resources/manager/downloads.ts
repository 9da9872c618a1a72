import { readFile } from "../../platform/files.js";
import { invalidFile } from "../load-error.js";
import { Task } from "./task.js";

/** The files being read: one request for each, and only so many at once. */
export class Downloads {
  /** Files whose cached copy in the browser is not to be trusted, because they failed or changed. */
  readonly stale = new Set<string>();

  private readonly files = new Map<string, Download>();
  private readonly waiting: (() => void)[] = [];

  constructor(
    private freeTurns: number,
    readonly timeout: number,
    readonly maxFileSize: number,
  ) {}

  /** The download of `url`, shared with whoever else holds it. */
  open(url: string): Download {
    let download = this.files.get(url);
    if (!download) {
      this.files.set(url, (download = new Download(url, this)));
      download.onEnd(() => this.files.get(url) === download && this.files.delete(url));
    }
    return download;
  }

  /** Makes the next `open` ask the server again. */
  forget(url: string): void {
    this.files.delete(url);
    this.stale.add(url);
  }

  async inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.freeTurns > 0) this.freeTurns--;
    else await new Promise<void>((start) => this.waiting.push(start));
    try {
      return await work();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.freeTurns++;
    }
  }
}

export class Download extends Task<Uint8Array<ArrayBuffer>> {
  /** From 0 to 1. */
  progress = 0;

  constructor(
    private readonly url: string,
    private readonly downloads: Downloads,
  ) {
    super();
  }

  protected run(): Promise<Uint8Array<ArrayBuffer>> {
    const { url, signal, downloads } = this;
    // The clock runs only while nothing arrives, so that a slow connection still gets a large file.
    const onProgress = (fraction: number): void => {
      this.progress = fraction;
      this.expireIn(downloads.timeout);
    };
    return downloads.inTurn(async () => {
      signal.throwIfAborted();
      onProgress(0);
      const fresh = downloads.stale.delete(url);
      const bytes = await readFile(url, { signal, fresh, onProgress, limit: downloads.maxFileSize });
      refuseWebPage(url, bytes);
      this.progress = 1;
      return bytes;
    });
  }
}

/** Many servers answer an unknown path with their front page, and call it a success. */
function refuseWebPage(url: string, bytes: Uint8Array): void {
  const start = new TextDecoder().decode(bytes.subarray(0, 1024));
  if (/^\s*(<!--[^>]*>\s*)*<(!doctype html|html|head|body)[\s>]/i.test(start) && !/\.html?($|\?)/i.test(url)) {
    throw invalidFile("It is an HTML page. Servers often send one in place of a missing file: check the path.");
  }
}
