// Downloads one address for the build: through the user's proxy, and again if the line fails.
import { setTimeout as delay } from 'node:timers/promises';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { InputError } from '../src/common/errors.ts';

const MAX_TRIES = 3;
/** Each silent try costs its whole wait, so there are fewer of them. */
const MAX_SILENT_TRIES = 2;
const PAUSE_MS = 250;
/** Node's own 250 ms for each of a host's addresses is too short for a distant user. */
const MS_PER_ADDRESS = 2500;

class StatusError extends Error {
  constructor(readonly status: number) {
    super(`status ${status}`);
  }
}

/** fetch says only "fetch failed", and a host with several addresses fails with no message. */
function causeOf(error: NodeJS.ErrnoException): NodeJS.ErrnoException {
  const inner = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner instanceof Error ? causeOf(inner) : error;
}

const isSilence = ({ code = '' }: NodeJS.ErrnoException): boolean => /TIME(D_?)?OUT$/.test(code);

function triesFor(cause: NodeJS.ErrnoException): number {
  if (cause instanceof StatusError)
    return cause.status === 429 || cause.status >= 500 ? MAX_TRIES : 1;
  return isSilence(cause) ? MAX_SILENT_TRIES : MAX_TRIES;
}

async function fetchOnce(address: string, silenceMs: number): Promise<Buffer> {
  const connect = { timeout: silenceMs, autoSelectFamilyAttemptTimeout: MS_PER_ADDRESS };
  // undici's timers stand still while this process is busy, as when it converts another download.
  const dispatcher = new EnvHttpProxyAgent({
    headersTimeout: silenceMs,
    bodyTimeout: silenceMs,
    connect,
    proxyTls: connect,
  });
  try {
    const response = await fetch(address, { dispatcher });
    if (!response.ok) throw new StatusError(response.status);
    return Buffer.from(await response.arrayBuffer());
  } finally {
    await dispatcher.destroy();
  }
}

/** A slow line may take as long as it needs; one that is silent for `silenceMs` has failed. */
export async function download(address: string, silenceMs: number): Promise<Buffer> {
  for (let tries = 1; ; tries++) {
    try {
      return await fetchOnce(address, silenceMs);
    } catch (error) {
      const cause = causeOf(error as Error);
      if (tries >= triesFor(cause)) {
        const reason = isSilence(cause) ? 'no answer came' : cause.message;
        throw new InputError(`${address} could not be downloaded (${reason}).`);
      }
      await delay(tries * PAUSE_MS);
    }
  }
}
