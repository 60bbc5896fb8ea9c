// A throwaway certificate authority, for signing fixtures and samples.
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const DAYS_VALID = 3650;
const KEYS = {
  ec: ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256'],
  rsa: ['-newkey', 'rsa:2048'],
  shortRsa: ['-newkey', 'rsa:1024'],
};

export interface CertificateSpec {
  /** Absent for a self-signed certificate. */
  issuer?: string;
  /** In OpenSSL's configuration syntax. */
  extensions: string[];
  key?: keyof typeof KEYS;
  digest?: string;
  days?: number;
}

/** Makes certificates with OpenSSL and signs with osslsigncode. Its keys last as long as it does. */
export class TestAuthority {
  private constructor(private readonly folder: string) {}

  static async with<T>(use: (authority: TestAuthority) => Promise<T>): Promise<T> {
    const folder = await mkdtemp(join(tmpdir(), 'bytelens-signing-'));
    try {
      await writeFile(join(folder, 'empty.cnf'), '');
      return await use(new TestAuthority(folder));
    } finally {
      await rm(folder, { recursive: true });
    }
  }

  async run(tool: 'openssl' | 'osslsigncode', ...args: string[]): Promise<void> {
    await promisify(execFile)(tool, args, { cwd: this.folder });
  }

  read(file: string): Promise<Buffer> {
    return readFile(join(this.folder, file));
  }

  write(file: string, content: Uint8Array | string): Promise<void> {
    return writeFile(join(this.folder, file), content);
  }

  /** Writes NAME.key, NAME.pem and NAME.chain, which holds it and its issuers short of the root. */
  async issue(name: string, spec: CertificateSpec): Promise<void> {
    const { issuer, extensions, key = 'ec', digest = 'sha256', days = DAYS_VALID } = spec;
    await this.run(
      'openssl',
      ...['req', '-x509', '-config', 'empty.cnf', '-noenc', ...KEYS[key], `-${digest}`],
      ...['-subj', `/CN=${name}`, '-days', String(days)],
      ...['-keyout', `${name}.key`, '-out', `${name}.pem`],
      ...(issuer ? ['-CA', `${issuer}.pem`, '-CAkey', `${issuer}.key`] : []),
      ...extensions.flatMap((extension) => ['-addext', extension]),
    );
    const chain = issuer
      ? `${await this.read(`${name}.pem`)}${await this.read(`${issuer}.chain`)}`
      : '';
    await this.write(`${name}.chain`, chain);
  }

  async sign(bytes: Uint8Array, signer: string, ...options: string[]): Promise<Buffer> {
    const isSelfSigned = (await this.read(`${signer}.chain`)).length === 0;
    const certificates = `${signer}.${isSelfSigned ? 'pem' : 'chain'}`;
    await this.write('in.exe', bytes);
    await rm(join(this.folder, 'out.exe'), { force: true });
    await this.run(
      'osslsigncode',
      ...['sign', '-certs', certificates, '-key', `${signer}.key`, ...options],
      ...['-in', 'in.exe', '-out', 'out.exe'],
    );
    return this.read('out.exe');
  }
}
