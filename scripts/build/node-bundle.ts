// Bundles a program for Node with every library in it, so that it needs nothing installed.
import { build, type BuildOptions } from 'vite';

export async function bundleForNode(options: BuildOptions): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    ssr: { noExternal: true },
    // tfjs looks for its WebAssembly beside the script.
    define: { __dirname: 'import.meta.dirname' },
    build: { ssr: true, target: 'node20', ...options },
  });
}
