// The properties of an Outlook message or attachment, in a .msg file or in winmail.dat.

/** Property ids. Where there are several, the first that is present counts. */
export const ID = {
  subject: [0x0037],
  senderName: [0x0c1a, 0x0042],
  /** Inside a company, the last two hold a path in its directory and no address. */
  senderAddress: [0x5d01, 0x5d02, 0x0c1f, 0x0065],
  to: [0x0e04],
  replyToNames: [0x0050],
  fileName: [0x3707, 0x3704, 0x3001],
  mimeType: [0x370e],
  codePage: [0x3ffd, 0x3fde],
  sentTime: 0x0039,
  replyToEntries: 0x004f,
  internetHeaders: 0x007d,
  text: 0x1000,
  html: 0x1013,
  packedRtf: 0x1009,
  content: 0x3701,
};

export const TYPE = {
  integer: 0x0003,
  object: 0x000d,
  narrowText: 0x001e,
  wideText: 0x001f,
  time: 0x0040,
  binary: 0x0102,
};
