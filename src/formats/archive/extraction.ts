// Hands out an archive's members in their order. One pass serves them all, unless a password is
// wrong or a member breaks it: then another pass takes up the rest.
import { group } from 'd3-array';
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import type { Gap } from '../finding.ts';
import type { Context } from '../format.ts';
import { MAX_PASSES, MAX_SKIPPED_BYTES } from './limits.ts';
import type { Archive } from './open.ts';
import { gapForUnfinished, receive, STALLED } from './receive.ts';
import { NAMES_PATH } from './seven-zip/job.ts';
import type { Member } from './seven-zip/listing.ts';
import { Pass } from './seven-zip/pass.ts';

/** 7-Zip selects members only by name, and an odd name can defeat one way but not the other. */
type Selection = 'include' | 'exclude';

interface CurrentPass {
  pass: Pass;
  password: Uint8Array;
  /** The members that it has still to reach, by name, as names can repeat. */
  ahead: Map<string, Member[]>;
}

export class Extraction {
  /** 7-Zip unpacked something that its listing did not show. */
  metUnlisted = false;
  /** What 7-Zip said of the latest member. */
  lastError: string | null = null;
  private current: CurrentPass | null = null;
  private passes = 0;
  /** For each password, the members that it does not open. */
  private readonly lockedTo: Map<Uint8Array, Set<Member>>;
  private readonly brokenBlocks = new Map<string | null, Gap>();
  private givenUp: Gap | null = null;

  /** `wanted` are the members that may be asked for. */
  constructor(
    private readonly archive: Archive,
    private readonly wanted: Set<Member>,
    private readonly context: Context,
  ) {
    this.lockedTo = new Map(archive.passwords.map((password) => [password, new Set()]));
  }

  async take(member: Member): Promise<ByteSource | Gap> {
    const result = await this.takeWithAnyPassword(member);
    this.wanted.delete(member);
    return result;
  }

  /** Reads a pass that has served every member to its end, to see that it holds no more. */
  async finish(): Promise<void> {
    if (this.current && this.wanted.size === 0) await this.advanceTo(null);
  }

  async close(): Promise<void> {
    await this.current?.pass.close();
    this.current = null;
  }

  private async takeWithAnyPassword(member: Member): Promise<ByteSource | Gap> {
    if (member.size === 0 && !member.packedSize) return memorySource(new Uint8Array());
    const inUse = this.current ? [this.current.password] : [];
    for (const password of new Set([...inUse, ...this.archive.passwords])) {
      if (this.lockedTo.get(password)!.has(member)) continue;
      const result = await this.takeWith(member, password);
      if (!('code' in result) || result.code !== 'locked') return result;
      await this.learnLocked(member, password);
    }
    return { code: 'locked' };
  }

  private async takeWith(member: Member, password: Uint8Array): Promise<ByteSource | Gap> {
    const isAhead =
      this.current?.password === password && this.current.ahead.get(member.path)?.includes(member);
    let isReached = isAhead && (await this.advanceTo(member));
    for (const selection of this.selections()) {
      if (isReached) break;
      const refusal = this.givenUp ?? this.brokenBlocks.get(member.solidBlock);
      if (refusal) return refusal;
      await this.startPass(member, password, selection);
      isReached = await this.advanceTo(member);
    }
    const { pass } = this.current!;
    const result = isReached ? await receive(pass, member, this.context) : gapForUnfinished(member);
    this.lastError = pass.error;
    if (pass.ending === 'stalled') return (this.givenUp = STALLED);
    // Another pass would break at the same place before it reached the rest of the block.
    if ('code' in result && !pass.isPast && member.solidBlock && result.code !== 'locked') {
      this.brokenBlocks.set(member.solidBlock, result);
    }
    return result;
  }

  /** The shorter list first, as 7-Zip compares every name with every line. */
  private selections(): Selection[] {
    const isFew = this.wanted.size < this.archive.members.length / 2;
    return isFew ? ['include', 'exclude'] : ['exclude', 'include'];
  }

  private async startPass(
    first: Member,
    password: Uint8Array,
    selection: Selection,
  ): Promise<void> {
    await this.close();
    if (++this.passes >= MAX_PASSES) {
      this.givenUp = { code: 'limit', limit: 'archive-passes', max: MAX_PASSES };
    }
    const files = this.archive.members.filter(({ isFolder }) => !isFolder);
    const included = new Set([first, ...this.wanted].map(({ path }) => path));
    const excluded = files.map(({ path }) => path).filter((path) => !included.has(path));
    const names = selection === 'include' ? [...included] : excluded;
    const select =
      names.length > 0 ? ['-spd', `-${selection === 'include' ? 'i' : 'x'}@${NAMES_PATH}`] : [];
    const { source: archive, typeSwitches } = this.archive;
    const args = [...typeSwitches, password, ...select];
    const pass = new Pass(this.context.unpacker, { args, archive, names });
    this.current = { pass, password, ahead: group(files, ({ path }) => path) };
  }

  /** Passes over other members. False if the pass ends first. */
  private async advanceTo(target: Member | null): Promise<boolean> {
    const { pass } = this.current!;
    for (let member; (member = await this.nextMember()) !== null;) {
      if (member === target) return true;
      await this.skip(member);
    }
    if (pass.ending === 'stalled') this.givenUp = STALLED;
    return false;
  }

  /** Undefined for a folder or a name that was not listed, and null at the end. */
  private async nextMember(): Promise<Member | undefined | null> {
    const { pass, ahead } = this.current!;
    const name = await pass.nextName();
    return name === null ? null : ahead.get(name)?.shift();
  }

  private async skip(member: Member | undefined): Promise<void> {
    const { pass } = this.current!;
    let length = 0;
    for (let chunk; (chunk = await pass.nextBytes());) {
      length += chunk.length;
      this.metUnlisted ||= !member || member.size === 0;
      if (length > Math.min(member?.size ?? Infinity, MAX_SKIPPED_BYTES)) await pass.close();
    }
  }

  /** Notes the members that refuse this password too, so that each does not cost a pass of its own. */
  private async learnLocked(first: Member, password: Uint8Array): Promise<void> {
    const locked = this.lockedTo.get(password)!.add(first);
    for (let member; (member = await this.nextMember()) !== null;) {
      await this.skip(member);
      if (!member?.isEncrypted) continue;
      if (!this.current!.pass.error) break;
      locked.add(member);
    }
    await this.close();
  }
}
