// What a PDF's objects ask for: scripts, programs, links, forms and attachments (ISO 32000, 12.6).
import { sum } from 'd3-array';
import { decodeText } from '../../bytes/text.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import { parseXml } from '../document/xml.ts';
import { startsFile } from '../script/encodings.ts';
import { MAX_SCRIPT_FILES } from './limits.ts';
import { dictionariesIn, type Objects } from './objects.ts';
import { Dictionary, type Value } from './syntax.ts';

/** The events of a page or a document that need no click: it opens, is shown, or closes. */
const AUTOMATIC_EVENTS = ['O', 'C', 'PO', 'PV', 'WC'];
const AUTOMATIC_FORM_EVENT = /^(?:initialize|docReady|ready|docClose)$/;
const FILE_NAME_KEYS = ['UF', 'F', 'DOS', 'Unix', 'Mac'];

export class Actions {
  /** The streams of attached files. */
  readonly attached = new Set<Dictionary>();
  private readonly automatic = new Set<Value>();
  /** Each distinct script, and whether it starts by itself. */
  private readonly scripts = new Map<string, boolean>();
  private readonly texts = new Map<Value, string>();

  constructor(
    private readonly objects: Objects,
    private readonly survey: DocumentSurvey,
  ) {}

  private textOf(value: Value): string {
    if (!this.texts.has(value)) {
      const bytes =
        value instanceof Dictionary && value.stream ? this.objects.decode(value) : value;
      this.texts.set(value, bytes instanceof Uint8Array ? decodeText(bytes) : '');
    }
    return this.texts.get(value)!;
  }

  private fileNameOf(specification: Value): string {
    const names = FILE_NAME_KEYS.map((key) => this.objects.get(specification, key));
    return this.textOf(names.find((name) => name instanceof Uint8Array) ?? specification);
  }

  /** Marks the actions under a value: those in a name tree, and those that follow one another. */
  private markAutomatic(start: Value | undefined): void {
    for (const waiting = [start]; waiting.length > 0;) {
      for (const value of this.objects.all(waiting.pop())) {
        if (this.automatic.has(value)) continue;
        this.automatic.add(value);
        if (Array.isArray(value)) for (const item of value) waiting.push(item);
        // An array may be a destination, whose page has no action of its own to follow.
        else if (value instanceof Dictionary && value.get('Type') !== 'Page') {
          waiting.push(value.get('Next'), value.get('Names'), value.get('Kids'));
        }
      }
    }
  }

  private findAutomatic(dictionary: Dictionary): void {
    this.markAutomatic(dictionary.get('OpenAction'));
    this.markAutomatic(dictionary.get('JavaScript'));
    // For a form's field, C stands for "calculate".
    const isField = dictionary.has('FT') || dictionary.has('Rect') || dictionary.has('T');
    for (const events of this.objects.all(dictionary.get('AA'))) {
      if (!(events instanceof Dictionary)) continue;
      for (const event of AUTOMATIC_EVENTS) {
        if (!(isField && event === 'C')) this.markAutomatic(events.get(event));
      }
    }
  }

  private addScript(source: string, isAutomatic: boolean): void {
    // So it looks after decrypting with a key that a viewer would not use.
    if (source.replace(/[^\ufffd]+/g, '').length > source.length / 4) {
      this.survey.addGap({ code: 'damaged', fault: 'unknown-encoding', part: 'script' });
    }
    if (source.trim()) this.scripts.set(source, isAutomatic || this.scripts.get(source) === true);
  }

  private readXfa(packets: Value): void {
    const streams = [packets].flat().flatMap((packet) => this.objects.all(packet));
    const unread = streams.filter((one) => one instanceof Dictionary && !this.texts.has(one));
    const texts = [...new Set(unread)].map((stream) => this.textOf(stream));
    this.survey.checkPartSize(sum(texts, ({ length }) => length));
    const scripts: [source: string, isAutomatic: boolean][] = [];
    let isAutomatic = false;
    parseXml(texts.join(''), {
      onTag(name, { activity = '' }) {
        if (name === 'event') isAutomatic = AUTOMATIC_FORM_EVENT.test(activity);
        if (name === 'script') scripts.push(['', isAutomatic]);
      },
      onText: (text, name) => void (name === 'script' && (scripts.at(-1)![0] += text)),
    });
    for (const script of scripts) this.addScript(...script);
  }

  private readAction(action: Dictionary, kind: Value): void {
    const { objects, survey } = this;
    const isAutomatic = this.automatic.has(action);
    const files = objects.all(action.get('F')).map((file) => this.fileNameOf(file));
    if (kind === 'URI') {
      for (const address of objects.all(action.get('URI')).map((uri) => this.textOf(uri))) {
        if (isAutomatic) survey.addRemote('page', address);
        else survey.addLink(address);
      }
    } else if (kind === 'Launch') {
      for (const windows of objects.all(action.get('Win'))) {
        files.push(`${this.fileNameOf(windows)} ${this.textOf(objects.get(windows, 'P'))}`);
      }
      for (const line of files) {
        // LaTeX writes a link to a neighbouring PDF so.
        if (!isAutomatic && /^[\w ./-]{1,256}\.pdf$/i.test(line)) survey.addLink(line);
        else survey.addCommand('action', line, isAutomatic);
      }
    } else if (/^(?:GoTo[RE]|SubmitForm|ImportData)$/.test(kind as string)) {
      for (const file of files) {
        if (isAutomatic) survey.addRemote('page', file);
        else survey.addLink(file);
      }
    }
  }

  private attach(stream: Value, name: string): void {
    if (!(stream instanceof Dictionary) || !stream.stream || this.attached.has(stream)) return;
    this.attached.add(stream);
    this.survey.addFile(name, this.objects.decode(stream));
  }

  private readDictionary(dictionary: Dictionary): void {
    const entries = (key: string): Value[] => this.objects.all(dictionary.get(key));
    for (const script of [...entries('JS'), ...entries('OnInstantiate')]) {
      this.addScript(this.textOf(script), this.automatic.has(dictionary));
    }
    for (const kind of entries('S'))
      if (typeof kind === 'string') this.readAction(dictionary, kind);
    for (const packets of entries('XFA')) this.readXfa(packets);
    this.survey.hasForm ||= dictionary.has('FT') || dictionary.has('XFA');
    for (const streams of entries('EF')) {
      if (!(streams instanceof Dictionary)) continue;
      for (const stream of [...streams.values()].flatMap((one) => this.objects.all(one))) {
        this.attach(stream, this.fileNameOf(dictionary));
      }
    }
  }

  /** Those that start by themselves come first, and the last file takes all that are left. */
  private handOverScripts(): void {
    const scripts = [...this.scripts].sort((a, b) => Number(b[1]) - Number(a[1]));
    const rest = scripts.splice(MAX_SCRIPT_FILES - 1);
    if (rest.length > 0) scripts.push([rest.map(([source]) => source).join('\n\n'), rest[0][1]]);
    scripts.forEach(([source, isAutomatic], i) => {
      const name = `script ${i + 1}`;
      if (isAutomatic) this.survey.autoStarts.add(name);
      this.survey.addMacro({ name, language: 'js', source });
    });
  }

  /** A script can read any stream, so one that is packed may hide a file though nothing names it. */
  private findUnnamedFile(dictionary: Dictionary): void {
    const isFile =
      dictionary.get('Type') === 'EmbeddedFile' || this.objects.plainPdfs.has(dictionary);
    if (isFile || startsFile(this.objects.peek(dictionary))) {
      this.attach(dictionary, '');
    }
  }

  async read(): Promise<void> {
    const dictionaries = this.objects.stored.flatMap(({ value }) => [...dictionariesIn(value)]);
    for (const dictionary of dictionaries) this.findAutomatic(dictionary);
    const telling = ['JS', 'OnInstantiate', 'S', 'XFA', 'FT', 'EF'];
    try {
      for (const one of dictionaries.filter((it) => telling.some((key) => it.has(key)))) {
        await this.survey.attempt({ part: 'part' }, () => this.readDictionary(one));
      }
      for (const one of dictionaries.filter((it) => it.stream && !this.attached.has(it))) {
        await this.survey.attempt({ part: 'attachment' }, () => this.findUnnamedFile(one));
      }
    } finally {
      this.handOverScripts();
    }
  }
}
