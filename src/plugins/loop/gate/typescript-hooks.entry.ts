// Module hooks that let the vector runner load TypeScript on every Node that arqix supports.
import { readFile } from 'node:fs/promises';
import type { LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';
import { transform } from 'sucrase';

const TYPESCRIPT = /\.[cm]?tsx?$/;

/** TypeScript names its imports by their compiled name, or with no extension. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const isOwn = specifier.startsWith('.') && TYPESCRIPT.test(context.parentURL ?? '');
  const sources = isOwn ? [specifier.replace(/\.([cm]?)js$/, '.$1ts'), `${specifier}.ts`, `${specifier}/index.ts`] : [];
  for (const source of sources) {
    try {
      return await next(source, context);
    } catch {
      // The next spelling may exist.
    }
  }
  return next(specifier, context);
};

export const load: LoadHook = async (url, context, next) => {
  if (!TYPESCRIPT.test(url)) return next(url, context);
  const filePath = fileURLToPath(url);
  const transforms = url.endsWith('x') ? (['typescript', 'jsx'] as const) : (['typescript'] as const);
  const { code } = transform(await readFile(filePath, 'utf8'), {
    transforms: [...transforms],
    filePath,
    disableESTransforms: true,
  });
  return { format: 'module', source: code, shortCircuit: true };
};
