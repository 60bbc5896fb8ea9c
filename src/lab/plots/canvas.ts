import { markup, type Markup } from '../../report/markup.ts';

const MAX_LABEL_LENGTH = 22;

export function shortened(label: string): string {
  const characters = [...label];
  if (characters.length <= MAX_LABEL_LENGTH) return label;
  return `${characters.slice(0, MAX_LABEL_LENGTH - 1).join('')}…`;
}

/** A stand-alone picture that follows the reader's light or dark setting. */
export function svgDocument(title: string, width: number, height: number, body: Markup): string {
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="13" fill="currentColor">
<title>${title}</title>
<style>svg { color: #1c1e21; background: #fffefb } @media (prefers-color-scheme: dark) { svg { color: #e9e7e2; background: #1e2125 } }</style>
<text x="16" y="26" font-size="15" font-weight="600">${title}</text>
${body}
</svg>
`.source;
}
