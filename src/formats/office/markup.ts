// What the XML parts of Office Open XML and OpenDocument files ask for.
import type { Remote, DocumentSurvey } from '../document/survey.ts';
import { parseXml, type Attributes } from '../document/xml.ts';
import { MAX_SHOWN_CHARACTERS } from '../links/find.ts';
import { lastPartOf } from '../names.ts';
import type { Preview } from '../preview.ts';
import { noteDefinedName } from './excel.ts';
import { macroSheetText } from './formula.ts';
import { noteField } from './word.ts';

/** What one part says of another. Each is keyed by a part's name and a relationship's id. */
export class Relations {
  readonly targets = new Map<string, { type: string; target: string }>();
  readonly hiddenSheets: string[] = [];
  /** The text that stands for each link. */
  readonly shownLinks: [key: string, shown: string][] = [];
  readonly programs: [key: string, isOnHover: boolean][] = [];
}

export const relationKey = (part: string, id: string): string => `${part.toLowerCase()}#${id}`;

/** A tag's name cannot be escaped, so a part without any of these need not be parsed. */
const TELLING_TAG =
  /[<:](?:Relationship|hyperlink|instrText|fldSimple|ddeLink|definedName|sheet|macrosheet|hlink(?:Click|Hover|MouseOver)|webPr|customUI|attachedTemplate|ocx|scripts|document-content|document-styles|module|encryption-data)[\s/>]/;
/** By the end of a relationship's type. Pictures and films are data. */
const REMOTE_KINDS = new Map<string, Remote['kind']>([
  ['attachedtemplate', 'template'],
  ['oleobject', 'object'],
  ['subdocument', 'object'],
  ['afchunk', 'object'],
  ['control', 'object'],
  ['frame', 'page'],
]);
const SHOWN_PART =
  /^(?:word\/document\d*|ppt\/slides\/\w+|xl\/(?:sharedStrings|worksheets\/\w+)|content)\.xml$/i;
/** The Internet Explorer control. */
const BROWSER_CONTROL = /8856F961-340A-11D0|EAB22AC3-30C1-11CF/i;
const OPEN_DOCUMENT_ROOT = /^(?:document-\w+|manifest)$/;
const AUTOMATIC_EVENT = /load|open|new|start|close|focus|mouseover|view-created/i;

function noteRelationship(
  part: string,
  tag: Attributes,
  relations: Relations,
  survey: DocumentSurvey,
): void {
  const { Id: id = '', Type = '', Target: target = '', TargetMode: mode } = tag;
  const type = lastPartOf(Type).toLowerCase();
  const owner = part.replace(/_rels\/([^/]*)\.rels$/i, '$1');
  relations.targets.set(relationKey(owner, id), { type, target });
  if (mode?.trim().toLowerCase() !== 'external') return;
  // The workbook behind a chart or a formula is fetched only when the reader asks for an update.
  const isSource = /^(?:externallinkpath|xlpath)/.test(type) || /^\w+\/charts\//.test(part);
  if (type === 'hyperlink' || isSource) survey.addLink(target);
  else survey.addRemote(REMOTE_KINDS.get(type) ?? 'data', target);
}

function noteOpenDocumentTag(name: string, tag: Attributes, survey: DocumentSurvey): void {
  const { href = '', 'event-name': event = '', 'dde-application': program } = tag;
  if (program) survey.addCommand('dde', `${program} ${tag['dde-topic'] ?? ''}`, true);
  else if (name === 'encryption-data') survey.addGap({ code: 'old-encryption' });
  else if (name === 'event-listener' && href) {
    const procedure = /^vnd\.sun\.star\.script:[\w.]*?(\w+)\?language=Basic&location=document/.exec(
      href.slice(0, 256),
    );
    const isAutomatic = AUTOMATIC_EVENT.test(event);
    if (procedure && isAutomatic) survey.autoStarts.add(procedure[1]);
    else if (!procedure && (isAutomatic || tag.action === 'execute')) {
      survey.addCommand('action', href, isAutomatic);
    }
  } else if (name !== 'a' && /^(?:[a-z-]+:|\/\/)/i.test(href)) {
    survey.addRemote(/^(?:floating-frame|object(?:-ole)?)$/.test(name) ? 'object' : 'data', href);
  }
}

function addToPreview(xml: string, preview: Preview): void {
  parseXml(xml, {
    onTag: (name) => /^(?:tab|br|s)$/.test(name) && preview.add(' '),
    onText: (text, name) => /^(?:t|p|h|span|a)$/.test(name) && preview.add(text),
    onClose: (name) => /^(?:p|h|si|is)$/.test(name) && preview.endLine(),
  });
}

export function readMarkup(
  part: string,
  xml: string,
  relations: Relations,
  survey: DocumentSurvey,
): void {
  if (survey.preview && SHOWN_PART.test(part)) addToPreview(xml, survey.preview);
  if (!TELLING_TAG.test(xml)) return;
  const cells: string[] = [];
  let [root, isOpenDocument, field, fieldDepth, module] = ['', false, '', 0, ''];

  /** The link whose text is being read, and the tag that ends it. */
  let link: { endsWith: string; shown: string; add(shown: string): void } | undefined;
  let fieldText = '';

  function startLink(name: string, { id, href, instr, display = '' }: Attributes): void {
    const byRelation = (shown: string): void =>
      void relations.shownLinks.push([relationKey(part, id!), shown]);
    if (id && name === 'hyperlink') link = { endsWith: name, shown: display, add: byRelation };
    // In a presentation, the link is a property of the run of text that follows.
    else if (id && name === 'hlinkClick') link = { endsWith: 't', shown: '', add: byRelation };
    else if (href && name === 'a')
      link = { endsWith: name, shown: '', add: (shown) => survey.addLink(href, shown) };
    else if (instr && name === 'fldSimple' && /^\s*HYPERLINK/i.test(instr))
      link = { endsWith: name, shown: '', add: (shown) => noteField(instr, survey, shown) };
  }

  function onClose(name: string): void {
    if (name === 'cNvPr' && link?.endsWith === 't') link = undefined;
    if (name !== link?.endsWith) return;
    link.add(link.shown);
    link = undefined;
  }

  function onTag(name: string, tag: Attributes): void {
    startLink(name, tag);
    if (!root) [root, isOpenDocument] = [name, OPEN_DOCUMENT_ROOT.test(name) || 'mimetype' in tag];
    if (name === 'Relationship') noteRelationship(part, tag, relations, survey);
    else if (name === 'fldChar' && tag.fldCharType === 'begin') fieldDepth++;
    else if (name === 'fldChar' && tag.fldCharType === 'end') {
      if (--fieldDepth <= 0) endField();
    } else if (name === 'fldSimple' && fieldDepth > 0) field += tag.instr ?? '';
    else if (name === 'fldSimple') noteField(tag.instr ?? '', survey);
    else if (name === 'ddeLink')
      survey.addCommand('dde', `${tag.ddeService} ${tag.ddeTopic}`, true);
    else if (name === 'definedName') noteDefinedName(tag.name ?? '', survey);
    else if (name === 'customUI' && tag.onLoad)
      survey.autoStarts.add(tag.onLoad.split('.').at(-1)!);
    else if (name === 'attachedTemplate' && tag.val) survey.addRemote('template', tag.val);
    else if (name === 'webPr' && tag.url) survey.addRemote('data', tag.url);
    else if (name === 'sheet' && /hidden/i.test(tag.state ?? '')) {
      relations.hiddenSheets.push(relationKey(part, tag.id ?? ''));
    } else if (name.startsWith('hlink') && /^ppaction:\/\/program/i.test(tag.action ?? '')) {
      relations.programs.push([relationKey(part, tag.id ?? ''), name !== 'hlinkClick']);
    } else if (name === 'ocx' && BROWSER_CONTROL.test(tag.classid ?? '')) {
      survey.addGap({ code: 'unsupported', type: 'document with a web browser control' });
    } else if (root === 'macrosheet' && (name === 'f' || name === 'v')) {
      cells.push(name === 'f' ? '=' : '');
    } else if (isOpenDocument) noteOpenDocumentTag(name, tag, survey);
  }

  function endField(): void {
    noteField(field, survey, fieldText);
    [field, fieldText, fieldDepth] = ['', '', 0];
  }

  function onText(text: string, current: string): void {
    if (link && link.shown.length < MAX_SHOWN_CHARACTERS && (current === 't' || isOpenDocument))
      link.shown += text;
    if (fieldDepth > 0 && current === 't' && fieldText.length < MAX_SHOWN_CHARACTERS)
      fieldText += text;
    if (current === 'instrText') field += text;
    else if (root === 'module' || current === 'source-code') module += text;
    else if (cells.length > 0 && (current === 'f' || current === 'v'))
      cells[cells.length - 1] += text;
  }

  parseXml(xml, { onTag, onText, onClose });
  endField();
  const name = lastPartOf(part).replace(/\.xml$/i, '');
  if (module.trim()) survey.addMacro({ name, language: 'vba', source: module });
  if (root === 'macrosheet')
    survey.addMacro({ name, language: 'xlm', source: macroSheetText(cells) });
}
